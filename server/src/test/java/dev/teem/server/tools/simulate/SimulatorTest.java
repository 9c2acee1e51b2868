package dev.teem.server.tools.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.BundledWorlds;
import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.server.core.Scene;
import dev.teem.server.core.behavior.goal.Goals;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatorTest {
    private static final String WORLD =
            Scene.MEADOW.replace("name: Test", "name: \"<script>alert('x')</script>\"") + """
            rules:
              boars: {archetype: boar}
              owls: {archetype: post, conditions: {time: night}}
              spare: {archetype: post}
            spawners:
              field: {shape: {region: {extent: [30, 2, 30]}}, rules: [boars], max_alive: 6}
              roost: {shape: {region: {extent: [30, 2, 30]}}, rules: [owls], max_alive: 6}
              unused: {shape: {points: [[0, 0, 0]]}, rules: [spare], max_alive: 1}
            placements:
              near: {spawner: field, space: meadow, at: [40, 64, 0]}
              distant: {spawner: field, space: meadow, at: [9000, 64, 0]}
              tree: {spawner: roost, space: meadow, at: [-40, 64, 0]}
            """;

    private static SimulationResult simulate(Content content) {
        return Simulator.run(content, 3000, 3, tick -> {});
    }

    @Test
    void aRuleThatWaitsForAFlagFiresOnlyInARunWithThatFlag() {
        var content = Scene.read(WORLD.replace("time: night", "flag: blood-moon"), "flags: {blood-moon: {}}");

        assertThat(simulate(content).silent()).anyMatch(source -> source.why().contains("flag blood-moon"));
        assertThat(Simulator.run(content, 3000, 3, Map.of("blood-moon", true), tick -> {})
                        .silent())
                .extracting(SimulationResult.IdleSource::name)
                .containsExactly("unused", "spare");
    }

    @Test
    void itNamesWhatNeverFiredAndWhy() {
        var result = simulate(Scene.read(WORLD));

        assertThat(result.silent())
                .extracting(SimulationResult.IdleSource::name)
                .containsExactly("tree", "unused", "owls", "spare");
        assertThat(result.silent().get(2).why()).contains("failed the condition time");
        assertThat(result.caps())
                .filteredOn(series -> series.cap().equals("spawner distant"))
                .singleElement()
                .matches(series -> series.peak() == 6 && series.limit() == 6);
        assertThat(result.heat().get(0).squares().stream()
                        .mapToLong(SimulationResult.Square::spawns)
                        .sum())
                .isEqualTo(result.spawns().get("ambient"));
    }

    @Test
    void itCountsWhatCreaturesDoAndNamesTheFactionsAndGoalsThatNeverCameIntoPlay() {
        var content = Scene.read(Scene.MEADOW, """
                factions: {deer: {}, wolves: {hostile: [deer]}, bears: {hostile: [deer]}, elves: {}}
                effects: {bleeding: {lasts: 2s, damage: 1}}
                behaviors:
                  hunter: [{do: idle, when: {time: night}}, {do: attack}, {do: wander}]
                  sleeper: [{do: idle}]
                archetypes:
                  deer: {category: animal, faction: deer, health: 2}
                  wolf: {category: animal, faction: wolves, behavior: hunter, health: 999, speed: 5, on_hit: bleeding}
                  bear: {faction: bears, behavior: sleeper}
                rules: {deer: {archetype: deer}, wolves: {archetype: wolf}}
                spawners:
                  glade: {shape: {region: {extent: [12, 2, 12]}}, rules: [deer], max_alive: 6}
                  den: {shape: {region: {extent: [12, 2, 12]}}, rules: [wolves], max_alive: 2}
                placements:
                  glade: {spawner: glade, space: meadow, at: [40, 64, 0]}
                  den: {spawner: den, space: meadow, at: [40, 64, 0]}
                """);
        var result = simulate(content);

        var creatures = result.creatures();
        assertThat(creatures.unused())
                .extracting(idle -> idle.name() + ": " + idle.why())
                .containsExactly(
                        "bears: none of its creatures appeared",
                        "elves: no archetype belongs to it",
                        "idle of hunter: it was never the first goal that could run",
                        "sleeper: no creature ran any of its goals");
        assertThat(creatures.goalSeconds()).containsKeys("attack", "wander").doesNotContainValue(0L);
        assertThat(List.of(creatures.kills(), creatures.effects(), creatures.perception()))
                .doesNotContain(0L);
        assertThat(Summary.of(result)).contains("Never came into play:", "  faction elves: no archetype belongs to it");
        assertThat(HtmlReport.html(result, content))
                .contains(
                        "idle of hunter", "kills by creatures", "drops that reached a player", "exits from buildings");
    }

    @Test
    void aPeakThatLastsOnlyAFewTicksIsReportedHoweverLongTheRunIs() {
        // The one mayfly is dead a few ticks after it spawns, and its place then stays empty.
        var content = Scene.read(Scene.MEADOW, """
                factions: {flies: {}, frogs: {hostile: [flies]}}
                categories: {insect: {cap: 1}}
                archetypes:
                  mayfly: {category: insect, faction: flies, behavior: still, health: 1}
                  frog: {category: animal, faction: frogs, behavior: hunt, reach: 8}
                rules: {mayflies: {archetype: mayfly}, frogs: {archetype: frog}}
                spawners:
                  swarm: {shape: {points: [[0, 0, 0]]}, rules: [mayflies], max_alive: 1, respawn_delay: 9h}
                  pond: {shape: {points: [[2, 0, 0]]}, rules: [frogs], max_alive: 1}
                placements:
                  swarm: {spawner: swarm, space: meadow, at: [40, 64, 0]}
                  pond: {spawner: pond, space: meadow, at: [40, 64, 0]}
                """);

        var result = Simulator.run(content, 36_001, 1, tick -> {});

        assertThat(result.caps())
                .filteredOn(series -> series.cap().equals("spawner swarm"))
                .singleElement()
                .satisfies(series -> assertThat(series.counts()).hasSize(240).containsOnlyOnce(1));
        assertThat(Summary.of(result)).anyMatch(line -> line.startsWith("Shared caps reached: category insect"));
    }

    @Test
    void placesThatLieFarApartGetAMapEachAndReasonsAreInWords() {
        var content = Scene.read(WORLD.replace("9000", "30000"));
        var result = simulate(content);

        var areas = SpawnArea.of(result.heat().get(0), content);

        assertThat(areas)
                .extracting(area ->
                        area.outlines().stream().map(SpawnArea.Outline::name).toList())
                .containsExactly(List.of("tree", "near"), List.of("distant"));
        assertThat(areas)
                .allMatch(area -> !area.squares().isEmpty() && area.bounds().sizeX() < 200);
        assertThat(result.rejections().get("too_near")).isPositive();
        assertThat(List.of(HtmlReport.html(result, content), String.join("\n", Summary.of(result))))
                .allSatisfy(
                        text -> assertThat(text).contains("too near a player").doesNotContain("too_near"));
    }

    @Test
    void manyScatteredPlacesShareAMapWhoseSquaresAreLargeEnoughToSee() {
        var content = Scene.read(Scene.MEADOW);
        var squares = IntStream.range(-50, 50)
                .mapToObj(i -> new SimulationResult.Square(i * 1000, 0, 1))
                .toList();
        var heat = new SimulationResult.Heatmap("meadow", 8, squares, null);

        assertThat(SpawnArea.of(heat, content)).singleElement().satisfies(area -> {
            assertThat(area.squares()).isEqualTo(squares);
            assertThat(SpawnMap.html(area, heat, null)).contains("width='4.5'", "A square is 1,240 blocks wide");
        });
    }

    @Test
    void aSeedGivesOneReport() {
        var content = Scene.read(WORLD);
        var result = simulate(content);

        assertThat(HtmlReport.html(simulate(content), content)).isEqualTo(HtmlReport.html(result, content));
        assertThat(simulate(Simulator.reseeded(content, 8)).heat()).isNotEqualTo(result.heat());
    }

    @Test
    void theContentsTextStaysText() {
        var content = Scene.read(WORLD);

        assertThat(HtmlReport.html(simulate(content), content))
                .doesNotContain("<script")
                .contains("&lt;script&gt;");
    }

    @Test
    void everythingInTheBundledWorldsFires() throws ContentException {
        for (String name : BundledWorlds.NAMES) {
            var content = new ContentReader(Goals.CATALOG).readBundled(name);

            // No rule of the keep waits for the night.
            int ticks = name.equals("keep") ? 1200 : 12_000;

            assertThat(Simulator.run(content, ticks, 10, tick -> {}).silent())
                    .as(name)
                    .isEmpty();
        }
    }
}
