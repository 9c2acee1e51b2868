package dev.teem.server.tools.simulate;

import dev.teem.server.core.population.search.Rejection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Renders the result of {@code teem simulate}, which runs a world with scripted players to show how it fills with
 * creatures, as a few lines of text.
 */
public final class Summary {
    private Summary() {}

    public static List<String> of(SimulationResult result) {
        var lines = new ArrayList<String>();
        lines.add(headline(result));
        lines.add("Spawns:     " + counts(result.spawns()));
        lines.add("Despawns:   " + counts(result.despawns()));
        var rejections = ranked(rejectionsInWords(result));
        lines.add(rejections.isEmpty() ? "Rejections: none" : "Rejections:");
        rejections.forEach(
                count -> lines.add(String.format(Locale.ROOT, "%,11d %s", count.getValue(), count.getKey())));
        lines.add(String.format(
                Locale.ROOT,
                "Also:       %,d kills, %,d deliveries, %,d releases",
                result.kills(),
                result.deliveries(),
                result.releases()));
        var creatures = result.creatures();
        lines.add("Goals (s):  " + counts(creatures.goalSeconds()));
        lines.add(String.format(
                Locale.ROOT,
                "Fights:     %,d kills by creatures, %,d evades, %,d effects",
                creatures.kills(),
                creatures.evades(),
                creatures.effects()));
        lines.add("Perception: " + perception(result));
        var reached = result.caps().stream()
                .filter(series -> series.limit() != null && series.peak() >= series.limit())
                .filter(series -> !series.cap().startsWith("spawner "))
                .map(series -> series.cap() + " in " + series.space())
                .toList();
        lines.add("Shared caps reached: " + (reached.isEmpty() ? "none" : String.join(", ", reached)));
        result.turnedAway().forEach(why -> lines.add("A player could not join: " + why));
        lines.add(result.silent().isEmpty() ? "Every spawner, director and rule fired." : "Never fired:");
        result.silent().forEach(idle -> lines.add(lineOf(idle)));
        if (!creatures.unused().isEmpty()) {
            lines.add("Never came into play:");
            creatures.unused().forEach(idle -> lines.add(lineOf(idle)));
        }
        return lines;
    }

    private static String lineOf(SimulationResult.IdleSource idle) {
        return "  " + idle.kind() + " " + idle.name() + ": " + idle.why();
    }

    /** Returns the counts of rejections, each under a phrase that says its reason. */
    static Map<String, Long> rejectionsInWords(SimulationResult result) {
        var counts = new LinkedHashMap<String, Long>();
        result.rejections()
                .forEach((key, count) -> counts.put(
                        Rejection.valueOf(key.toUpperCase(Locale.ROOT)).summary(), count));
        return counts;
    }

    static String perception(SimulationResult result) {
        return String.format(
                Locale.ROOT,
                "%,.1f a tick on average; the budget ran out on %,d of %,d ticks",
                (double) result.creatures().perception() / Math.max(1, result.ticks()),
                result.creatures().ticksAtPerceptionLimit(),
                result.ticks());
    }

    static String headline(SimulationResult result) {
        return String.format(
                Locale.ROOT,
                "%s of world time (%,d ticks) with %d %s, seed %d",
                duration(result.ticks() / result.tickRate()),
                result.ticks(),
                result.players(),
                result.players() == 1 ? "player" : "players",
                result.seed());
    }

    static String duration(long seconds) {
        return String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    /** Returns the counts above 0, largest first. */
    static List<Map.Entry<String, Long>> ranked(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
    }

    private static String counts(Map<String, Long> counts) {
        var words = new StringJoiner(", ").setEmptyValue("none");
        ranked(counts)
                .forEach(count -> words.add(String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey())));
        return words.toString();
    }
}
