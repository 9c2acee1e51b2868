package dev.teem.server.tools.simulate;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Plural;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.World;
import dev.teem.server.core.population.cap.SpawnSource;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.RejectionDetail;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.SpaceView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spawners, directors (senders of waves) and spawn rules that never spawned a creature during a simulation,
 * and explains why.
 */
final class IdleSpawnerAnalysis {
    private static final int REASONS_NAMED = 3;

    /** One placement or director from the content, with the spawn sources that run it in the loaded spaces. */
    private record Source(String kind, String name, String space, List<SpawnRule> rules, List<SpawnSource> copies) {
        long spawnsOf(Predicate<String> rule) {
            return copies.stream()
                    .flatMap(copy -> copy.spawnLog().spawnsByRule().entrySet().stream())
                    .filter(spawns -> rule.test(spawns.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }
    }

    private IdleSpawnerAnalysis() {}

    static List<SimulationResult.IdleSource> of(World world) {
        var content = world.content();
        var sources = new ArrayList<Source>();
        content.placements()
                .forEach((name, placement) -> sources.add(new Source(
                        "spawner",
                        name,
                        placement.space(),
                        placement.spawner().rules(),
                        copies(world, placement.space(), view -> view.findSpawner(name)))));
        content.directors()
                .forEach((name, director) -> sources.add(new Source(
                        "director",
                        name,
                        director.space(),
                        director.rules(),
                        copies(world, director.space(), view -> view.findDirector(name)))));

        var idle = new ArrayList<SimulationResult.IdleSource>();
        for (var source : sources) {
            if (source.spawnsOf(rule -> true) == 0) {
                idle.add(new SimulationResult.IdleSource(source.kind, source.name, explainSource(world, source)));
            }
        }
        var placed = content.placements().values().stream()
                .map(placement -> placement.spawner().name())
                .collect(Collectors.toSet());
        content.spawners().forEach((name, spawner) -> {
            if (!placed.contains(name)) {
                idle.add(new SimulationResult.IdleSource("spawner", name, "no placement puts it anywhere"));
            }
        });
        for (var rule : content.rules().values()) {
            var users = sources.stream()
                    .filter(source -> source.rules.contains(rule))
                    .toList();
            if (users.stream().allMatch(source -> source.spawnsOf(rule.name()::equals) == 0)) {
                idle.add(new SimulationResult.IdleSource("rule", rule.name(), explainRule(rule, users)));
            }
        }
        return idle;
    }

    private static List<SpawnSource> copies(
            World world, String space, Function<SpaceView, @Nullable SpawnSource> find) {
        return world.spaces().loaded().stream()
                .filter(loaded -> loaded.definition().name().equals(space))
                .map(loaded -> requireNonNull(find.apply(loaded.view())))
                .toList();
    }

    private static String explainSource(World world, Source source) {
        if (source.copies.isEmpty()) {
            return "no space was made from its template " + source.space;
        }
        String reasons = reasons(List.of(source), reason -> true);
        var space = world.spaces().find(source.space);
        if (!reasons.isEmpty()) {
            return reasons;
        } else if (space != null && source.copies.get(0) instanceof Spawner spawner) {
            return space.view().describeState(spawner);
        }
        return "it never had a turn with room";
    }

    private static String explainRule(SpawnRule rule, List<Source> users) {
        if (users.isEmpty()) {
            return "no placed spawner or director names it";
        } else if (rule.weight() == 0) {
            return "its weight is 0";
        }
        String own = reasons(users, reason -> reason.detail().endsWith(" of rule " + rule.name()));
        String all = own.isEmpty() ? reasons(users, reason -> reason.rejection() != Rejection.CONDITION) : own;
        return all.isEmpty() ? "it was never drawn" : all;
    }

    private static String reasons(List<Source> sources, Predicate<RejectionDetail> relevant) {
        var counts = new LinkedHashMap<RejectionDetail, Long>();
        sources.stream()
                .flatMap(source -> source.copies.stream())
                .forEach(copy -> copy.spawnLog()
                        .rejections()
                        .forEach((reason, count) -> counts.merge(reason, count, Long::sum)));
        return counts.entrySet().stream()
                .filter(count -> relevant.test(count.getKey()))
                .sorted(Map.Entry.<RejectionDetail, Long>comparingByValue().reversed())
                .limit(REASONS_NAMED)
                .map(count -> Plural.count(count.getValue(), "cell") + " " + count.getKey())
                .collect(Collectors.joining(", "));
    }
}
