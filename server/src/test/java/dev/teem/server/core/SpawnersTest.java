package dev.teem.server.core;

import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.spawner.SavedSpawner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpawnersTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private static List<Integer> birthsPerTick(Scene scene) {
        var sizes = new ArrayList<Integer>();
        scene.onTick(output -> sizes.add((int) output.spaceEvents().stream()
                .filter(told -> told.event() instanceof EntityStore.Appeared appeared
                        && appeared.cause() == AppearCause.SPAWNED)
                .count()));
        return sizes;
    }

    private static Set<Cell> cellsOf(Scene scene) {
        return scene.living("sheep").stream()
                .map(sheep -> scene.feetOf(sheep).cell())
                .collect(Collectors.toSet());
    }

    @Test
    void aTurnTakesNoMoreThanCatchUpMaxAndSpawnsPerTickLeaveATick() {
        worldBuilder.population = "{spawns_per_tick: 2}";
        var scene =
                worldBuilder.spawnerBehindStart("max_alive: 7, catch_up_max: 3").scene();
        var births = birthsPerTick(scene);

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);

        assertThat(births).filteredOn(count -> count > 0).containsExactly(2, 1, 2, 1, 1);
    }

    @Test
    void aHerdComesWholeAndShrinksOnlyToTheSpawnersRoom() {
        worldBuilder.rule = "herd: 5";
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 12, catch_up_max: 2")
                .scene();
        var births = birthsPerTick(scene);

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(6);

        assertThat(births).filteredOn(count -> count > 0).containsExactly(5, 5, 2);
    }

    @Test
    void aHerdThatACapOrTheGroundWouldCutBelowItsMinimumIsNotMade() {
        worldBuilder.rule = "herd: 4";
        worldBuilder.animal = "{cap: 7, despawn: {chance: 0}}";
        worldBuilder.spawner("ledge", "[30, 64, -40]", "shape: {region: {extent: [1, 0, 0]}}, max_alive: 4");
        var scene = worldBuilder.spawnerBehindStart("max_alive: 12").scene();

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(6);

        assertThat(List.of(scene.spawner("fold").alive(), scene.spawner("ledge").alive()))
                .containsExactly(4, 0);
    }

    @Test
    void eachListedPointHoldsOneCreatureAndItsOwnDelay() {
        var scene = worldBuilder
                .spawner(
                        "camp",
                        "[0, 64, -40]",
                        "shape: {points: [[0, 0, 0], [4, 0, 2], [-3, 0, 0]]}, max_alive: 9, respawn_delay: 10s")
                .scene();
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(3);
        var points = Set.of(new Cell(0, 64, -40), new Cell(4, 64, -38), new Cell(-3, 64, -40));
        assertThat(cellsOf(scene)).isEqualTo(points);

        scene.kill(scene.living("sheep").get(1)).runSeconds(9);
        assertThat(scene.living("sheep")).hasSize(2);
        assertThat(scene.why("camp")).startsWith("waiting out respawn delays");

        assertThat(cellsOf(scene.runSeconds(3))).isEqualTo(points);
    }

    @Test
    void aSpawnerWithNoLegalCellBacksOffAndResumesWithinSecondsOfOneOpening() {
        worldBuilder.world = "budgets: {cells: 300}";
        worldBuilder.terrain = "fills: [{block: stone, from: [-40, 64, -100], to: [40, 72, -20]}]";
        worldBuilder.spawner(
                "rock", "[0, 64, -60]", "shape: {region: {extent: [35, 2, 35]}}, max_alive: 1, cadence: 1");
        var scene = worldBuilder
                .spawner("open", "[55, 64, -30]", "shape: {region: {extent: [4, 0, 4]}}, max_alive: 3")
                .scene();
        var cells = scene.world().services().cellBudget();
        scene.onTick(output -> assertThat(cells.spent()).isLessThanOrEqualTo(300));
        joinAndSubscribe(scene, "ada");

        scene.runTicks(10_000);
        assertThat(cells.total()).isLessThan(25_000);
        assertThat(scene.spawner("open").alive()).isEqualTo(3);
        assertThat(scene.why("rock")).contains("not standable");

        scene.fill("air", new Cell(17, 64, -50), new Cell(17, 64, -50)).runSeconds(3);
        assertThat(scene.spawner("rock").alive()).isEqualTo(1);
    }

    @Test
    void aLargeBodyNeedsRoomAndGroundForAllOfIt() {
        worldBuilder.archetype = "behavior: still, size: {width: 3, height: 3}";
        worldBuilder.terrain =
                "fills: [{block: stone, from: [-30, 64, -60], to: [10, 72, -20]}, {block: air, from: [-24, 64, -40], to: [-8, 65, -38]}, {block: air, from: [-24, 64, -35], to: [-8, 67, -34]}]";
        var scene = worldBuilder
                .spawner("cave", "[-16, 64, -40]", "shape: {region: {extent: [10, 2, 10]}}, max_alive: 1")
                .scene();
        joinAndSubscribe(scene, "ada");
        assertThat(scene.runSeconds(10).living("sheep")).isEmpty();

        // Across the chunk borders at x -16 and z -48.
        scene.fill("air", new Cell(-17, 64, -49), new Cell(-15, 66, -47)).runSeconds(3);

        assertThat(cellsOf(scene)).containsExactly(new Cell(-16, 64, -48));
    }

    @Test
    void nothingSpawnsInLiquidEvenAsALastResort() {
        worldBuilder.terrain = "fills: [{block: water, from: [-8, 64, -48], to: [7, 64, -32]}]";
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 200, catch_up_max: 200")
                .scene();

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);

        assertThat(cellsOf(scene)).isNotEmpty().allMatch(cell -> cell.x() == 8);
    }

    @Test
    void conditionsAndVariantsReadTheSameCell() {
        worldBuilder.world = "day_length: 40s";
        worldBuilder.terrain =
                "fills: [{block: torch, from: [0, 64, -40], to: [0, 64, -40]}], biomes: [{biome: marsh, from: [0, 0, -99], to: [99, 255, 0]}]";
        worldBuilder.archetype = "behavior: still, variants: [{name: dusky, conditions: {biome: marsh}}]";
        worldBuilder.rule = "conditions: {light: {max: 7}}";
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 30, catch_up_max: 30")
                .scene();
        joinAndSubscribe(scene, "ada");
        assertThat(scene.runSeconds(9).why("fold")).contains("failed the condition light", "0 alive");

        scene.runSeconds(4);

        assertThat(scene.living("sheep")).hasSize(30).allSatisfy(sheep -> {
            var cell = scene.feetOf(sheep).cell();
            assertThat(Math.abs(cell.x()) + Math.abs(cell.z() + 40)).isGreaterThanOrEqualTo(7);
            assertThat(sheep.variant()).isEqualTo(cell.x() >= 0 ? "dusky" : "");
        });
    }

    @Test
    void aTorchBeyondTheColumnsOfTheShapeStillLightsIt() {
        worldBuilder.terrain = "fills: [{block: stone, from: [0, 70, -48], to: [15, 70, -33]},"
                + " {block: torch, from: [-1, 64, -48], to: [-1, 64, -33]}]";
        worldBuilder.rule = "conditions: {light: {max: 7}}";
        var scene = worldBuilder
                .spawner(
                        "cave", "[7, 64, -40]", "shape: {region: {extent: [7, 0, 6]}}, max_alive: 40, catch_up_max: 40")
                .scene();

        joinAndSubscribe(scene, "ada");

        assertThat(scene.runSeconds(4).living("sheep"))
                .hasSize(40)
                .allSatisfy(sheep -> assertThat(scene.feetOf(sheep).cellX()).isGreaterThanOrEqualTo(6));
    }

    @Test
    void queuedSpawnsCountAsNearby() {
        worldBuilder.rule = "conditions: {nearby: {archetype: sheep, within: 40, count: {max: 2}}}";
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 20, catch_up_max: 20")
                .scene();

        joinAndSubscribe(scene, "ada");

        assertThat(scene.runSeconds(3).living("sheep")).hasSize(3);
    }

    @Test
    void aRespawnComesOnceAndOnTimeThroughARestartAndACrash() {
        worldBuilder.archetype = "behavior: still, corpse: 0";
        for (boolean clean : List.of(true, false)) {
            var scene = worldBuilder
                    .spawnerBehindStart("max_alive: 1, respawn_delay: 10m")
                    .scene();
            joinAndSubscribe(scene, "ada");
            scene.runSeconds(2);
            long due = scene.kill(scene.living("sheep").get(0)).now() + 12_000;
            scene.runSeconds(180).runTicks(7);

            joinAndSubscribe(clean ? scene.restart() : scene.crash(), "ada");
            scene.runUntil(600, () -> !scene.living("sheep").isEmpty());

            assertThat(scene.now()).isBetween(due, due + 20);
            assertThat(scene.runSeconds(5).living("sheep")).hasSize(1);
        }
    }

    @Test
    void twentyRestartsAndReloadsLeaveOneSpawnerForEachPlacement() {
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 1, respawn_delay: 1h")
                .scene()
                .crash();
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(2).kill(scene.living("sheep").get(0));
        var saved = scene.disk().all(SavedSpawner.class);

        for (int i = 0; i < 20; i++) {
            worldBuilder.spawnerBehindStart("respawn_delay: 1s, max_alive: " + (1 + i % 2));
            scene.restart(i % 3 == 0 ? worldBuilder.removePlacement("fold").content() : worldBuilder.content());
            scene.host(new ReloadCommand(
                    worldBuilder.spawnerBehindStart("max_alive: 1").content()));
        }

        assertThat(scene.disk().all(SavedSpawner.class)).isEqualTo(saved).hasSize(1);
        assertThat(scene.spawner("fold").respawnsAfter(scene.now())).hasSize(1);
    }

    @Test
    void persistentCreaturesSleepWhenUnsubscribedAndComeBackFromARestart() {
        worldBuilder.archetype = "rest: 0";
        var scene = worldBuilder
                .spawnerBehindStart("policy: persistent, max_alive: 3")
                .scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);
        ada.leave();
        scene.runSeconds(40);
        Supplier<Map<Long, List<Object>>> flock = () -> scene.living("sheep").stream()
                .collect(Collectors.toMap(Entity::id, sheep -> List.of(scene.feetOf(sheep), sheep.home())));
        var before = flock.get();
        assertThat(scene.world().spaces().awake()).isEmpty();

        scene.restart().runSeconds(5);
        assertThat(flock.get()).hasSize(3).isEqualTo(before);

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);
        assertThat(flock.get()).containsOnlyKeys(before.keySet()).isNotEqualTo(before);
    }

    @Test
    void theConsolesRulingsAreSavedAndOutrankTheContent() {
        var scene = worldBuilder
                .spawnerBehindStart("policy: persistent, max_alive: 2, enabled: false")
                .scene();
        scene.host(new ConsoleCommands.ControlSpawner("fold", ConsoleCommands.ControlSpawner.Operation.ENABLE));
        joinAndSubscribe(scene.restart(), "ada");
        assertThat(scene.runSeconds(3).spawner("fold").alive()).isEqualTo(2);

        scene.host(new ConsoleCommands.ControlSpawner("fold", ConsoleCommands.ControlSpawner.Operation.DELETE));
        joinAndSubscribe(scene.restart(), "ada");

        assertThat(scene.runSeconds(3).why("fold")).startsWith("deleted").contains("0 alive");
        assertThat(scene.living("sheep")).hasSize(2);
    }

    @Test
    void theSwitchStopsOnlyAmbientSpawnsAndIsSaved() {
        worldBuilder.spawner("camp", "[20, 64, -40]", "shape: {points: [[0, 0, 0]]}, policy: persistent, max_alive: 1");
        var scene = worldBuilder.spawnerBehindStart("max_alive: 3").scene();

        scene.host(new ConsoleCommands.SwitchAmbientSpawning(false));
        joinAndSubscribe(scene.restart(), "ada");

        assertThat(scene.runSeconds(3).living("sheep"))
                .extracting(Entity::policy)
                .containsExactly(SpawnPolicy.PERSISTENT);
    }

    @Test
    void aWorldMovedByWholeRegionsGivesTheSameAnswers() {
        var runs = new HashSet<Set<Cell>>();
        for (int shift : new int[] {0, -64, -128, 640}) {
            var scene = worldBuilder
                    .spawner(
                            "fold",
                            "[" + (shift - 1) + ", 64, " + (shift - 65) + "]",
                            "shape: {region: {extent: [17, 0, 17]}}, max_alive: 30, catch_up_max: 30")
                    .scene();
            var ada = scene.join("ada").teleport(new Position(shift * 256 - 128, 64 * 256, shift * 256 - 128));
            scene.runTicks((int) (40 - scene.now()));
            ada.subscribe(1).look(0);
            scene.runSeconds(4);
            runs.add(cellsOf(scene).stream()
                    .map(cell -> cell.plus(-shift, 0, -shift))
                    .collect(Collectors.toSet()));
        }

        assertThat(runs).singleElement().matches(cells -> cells.size() > 20);
    }

    @Test
    void inAVastShapeAHerdFindsNewGroundNearOneOfSeveralPlayers() {
        worldBuilder.rule = "herd: 2, conditions: {ground: stone}";
        String shape = "shape: {region: {extent: [400, 2, 400]}}, ";
        worldBuilder.spawner("plain", "[0, 64, 0]", shape + "distance: {min: 8, max: 40}, max_alive: 4");
        var scene = worldBuilder.scene();
        for (int x = -300; x <= 300; x += 100) {
            joinAndSubscribe(scene, "at" + x, Scene.at(x, 0));
        }

        scene.runSeconds(3).fill("stone", new Cell(-8, 63, -36), new Cell(8, 63, -20));
        scene.runUntil(60, () -> !scene.living("sheep").isEmpty());

        assertThat(cellsOf(scene)).allMatch(cell -> Math.abs(cell.x()) <= 8);
    }

    @Test
    void aShapeThatAReloadHasReplacedGetsNoMoreSpawns() {
        var scene = worldBuilder.spawnerBehindStart("max_alive: 4").scene();
        var ada = joinAndSubscribe(scene, "ada").look(180);
        assertThat(scene.runSeconds(3).living("sheep")).isEmpty();

        worldBuilder.spawner("fold", "[30, 64, -40]", "shape: {points: [[0, 0, 0]]}, max_alive: 4");
        scene.host(new ReloadCommand(worldBuilder.content()));
        ada.look(0);

        assertThat(cellsOf(scene.runSeconds(6))).containsExactly(new Cell(30, 64, -40));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlacementThatMovesToAnotherSpaceTakesItsRulingAndDelaysAlong(boolean overARestart) {
        String world =
                Scene.MEADOW.replace("spaces:\n", "spaces:\n  heath: {terrain: {flat: {ground: grass}}}\n") + """
                rules: {posts: {archetype: post}}
                spawners: {pen: {rules: [posts], shape: {points: [[0, 0, 0]]}, max_alive: 1, respawn_delay: 1h}}
                placements: {fold: {space: meadow, spawner: pen, at: [0, 64, -40]}}
                """;
        var moved = Scene.read(world.replace("fold: {space: meadow", "fold: {space: heath"));
        var scene = Scene.of(world);
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(3).kill(scene.living("post").get(0));
        scene.host(new ConsoleCommands.ControlSpawner("fold", ConsoleCommands.ControlSpawner.Operation.DISABLE));

        if (overARestart) {
            scene.restart(moved);
        }
        scene.host(new ReloadCommand(moved));
        scene.restart().runTicks(5);

        var spawners =
                scene.world().spaces().find("heath").systems().population().spawners();
        assertThat(spawners.describeState(spawners.find("fold")))
                .startsWith("disabled from the console")
                .contains("1 delayed");
        assertThat(scene.disk().all(SavedSpawner.class)).hasSize(1);
    }

    @Test
    void whatWasMadeAroundPlayersStillCountsWhenTheSpawnerGetsABox() {
        var scene = worldBuilder
                .spawner(
                        "fold",
                        "",
                        "shape: {around_players: {}}, distance: {min: 24, max: 40}, max_alive: 3, respawn_delay: 1h")
                .scene();
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5).kill(scene.living("sheep").get(0));

        scene.host(new ReloadCommand(
                worldBuilder.spawnerBehindStart("max_alive: 4").content()));

        assertThat(scene.runSeconds(5).living("sheep")).hasSize(3);
        assertThat(scene.why("fold")).contains("3 alive, 0 queued, 1 delayed");
    }
}
