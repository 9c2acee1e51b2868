package dev.teem.server.tools.bench;

import dev.teem.content.ContentException;
import java.io.IOException;
import java.util.List;

/** One scenario that {@code teem bench} can measure. */
public interface Workload {
    List<String> NAMES = List.of(
            "meadow",
            "crowd",
            "churn",
            "hunt",
            "mesh",
            "battle",
            "city",
            "asleep",
            "settle",
            "idle",
            "storm",
            "rush",
            "cluster",
            "standalone");

    /** Runs the workload, and adds its figures to the report. */
    void run(Bench bench, BenchReport report) throws IOException, ContentException, InterruptedException;

    /** Returns whether the workload runs on PostgreSQL. */
    default boolean usesDatabase() {
        return false;
    }

    /**
     * Returns the workload with this name.
     *
     * @throws IllegalArgumentException if there is none, or it does not take these sizes
     */
    static Workload of(String name, List<Integer> sizes) {
        return switch (name) {
            case "meadow" -> {
                List<Integer> given = requireAtMost("meadow [PLAYERS [CREATURES]]", sizes, 2);
                int players = given.isEmpty() ? 200 : given.get(0);
                yield new MeadowWorkload(players, given.size() < 2 ? 50L * players : given.get(1));
            }
            case "battle" -> new BattleWorkload(sizeOrDefault("battle [FIGHTERS]", sizes, 5000));
            case "asleep" -> new AsleepWorkload(sizeOrDefault("asleep [HOMEWORLDS]", sizes, 10_000));
            case "settle" -> new SettleWorkload(sizeOrDefault("settle [HOLDINGS]", sizes, 100_000));
            case "cluster" -> ClusterWorkload.ofNodes(sizeOrDefault("cluster [NODES]", sizes, 2));
            case "standalone" -> requireNoSizes(name, sizes, ClusterWorkload.standalone());
            case "crowd" -> requireNoSizes(name, sizes, new CrowdWorkload());
            case "churn" -> requireNoSizes(name, sizes, new ChurnWorkload());
            case "hunt" -> requireNoSizes(name, sizes, new HuntWorkload());
            case "mesh" -> requireNoSizes(name, sizes, new MeshWorkload());
            case "city" -> requireNoSizes(name, sizes, new CityWorkload());
            case "idle" -> requireNoSizes(name, sizes, new IdleWorkload());
            case "storm" -> requireNoSizes(name, sizes, new StormWorkload());
            case "rush" -> requireNoSizes(name, sizes, new RushWorkload());
            default ->
                throw new IllegalArgumentException(
                        "there is no workload '" + name + "'; there are " + String.join(", ", NAMES));
        };
    }

    private static int sizeOrDefault(String usage, List<Integer> sizes, int defaultSize) {
        return requireAtMost(usage, sizes, 1).isEmpty() ? defaultSize : sizes.get(0);
    }

    private static Workload requireNoSizes(String usage, List<Integer> sizes, Workload workload) {
        requireAtMost(usage, sizes, 0);
        return workload;
    }

    private static List<Integer> requireAtMost(String usage, List<Integer> sizes, int maxCount) {
        if (sizes.size() > maxCount) {
            throw new IllegalArgumentException("too many numbers; the usage is: teem bench " + usage);
        }
        return sizes;
    }
}
