package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.RemoveCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.space.Spaces;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Very many spaces, and spaces with very many saved creatures. */
class LargeSpacesTest {
    private static final String DUNGEONS = """
            spaces:
              dungeon: {template: true, terrain: {flat: {height: 64, ground: stone}}}
            """;

    private static final int CREATURES = 5 * Spaces.RESTORES_PER_TICK;

    private static SpawnCommand savedPostIn(String space) {
        return new SpawnCommand(space, "post", "", 0, at(5, 5), true, false, 0);
    }

    /** The first creature of the space "hive" is a passenger of the last, which is a passenger of the second. */
    private static List<Long> saveHiveAndNook(Scene scene) {
        scene.batch(
                new CreateSpaceCommand("hive", "dungeon", 1),
                new CreateSpaceCommand("nook", "dungeon", 2),
                savedPostIn("nook"));
        var ids = scene
                .batch(Collections.nCopies(CREATURES, savedPostIn("hive")).toArray(Command[]::new))
                .stream()
                .map(result -> result.id())
                .toList();
        var held = new AdmitOptions(false, 0, 0, true);
        scene.host(new AdmitCommand(ids.get(0), "", ids.get(CREATURES - 1), held));
        scene.host(new AdmitCommand(ids.get(CREATURES - 1), "", ids.get(1), held));
        scene.restart();
        return ids;
    }

    @Test
    void aLargeSpaceIsRestoredOverSeveralTicksWhileASmallOneGoesAhead() {
        var scene = Scene.meadow(DUNGEONS);
        saveHiveAndNook(scene);
        var ada = scene.join("ada");
        var bob = scene.join("bob");
        var restoredByTick = new ArrayList<Integer>();
        scene.onTick(output -> restoredByTick.add(output.spaces().stream()
                .mapToInt(space -> space.entities().size())
                .sum()));

        int toHive = scene.post(ada.onlinePlayer().session(), new TravelAction("hive"));
        scene.runTicks(1);
        assertThat(bob.attempt(new TravelAction("nook"))).isNull();
        assertThat(scene.world().spaces().find("hive").isRestoring()).isTrue();

        assertThat(scene.await(toHive).refusal()).isNull();
        assertThat(scene.living("post")).hasSize(CREATURES + 1);
        assertThat(Collections.max(restoredByTick)).isLessThanOrEqualTo(Spaces.RESTORES_PER_TICK + 2);
    }

    @Test
    void aRestartInTheMiddleOfARestoreLosesNoCreatureAndNoPassenger() {
        var scene = Scene.meadow(DUNGEONS);
        var ids = saveHiveAndNook(scene);
        scene.post("", savedPostIn("hive"));
        scene.runTicks(4);
        assertThat(scene.world().spaces().find("hive").isRestoring()).isTrue();

        scene.restart().host(savedPostIn("hive"));

        assertThat(scene.disk().all(SavedCreature.class)).hasSize(CREATURES + 2);
        var occupancy = scene.world().spaces().find("hive").systems().occupancy();
        assertThat(occupancy.recordOf(scene.entity(ids.get(0))).carrier()).isEqualTo(ids.get(CREATURES - 1));
        assertThat(occupancy.recordOf(scene.entity(ids.get(CREATURES - 1))).carrier())
                .isEqualTo(ids.get(1));
    }

    @Test
    void aCommandOnACreatureThatIsBackWaitsUntilItsWholeSpaceIs() {
        var scene = Scene.meadow(DUNGEONS);
        var ids = saveHiveAndNook(scene);
        var ada = scene.join("ada");
        scene.post(ada.onlinePlayer().session(), new TravelAction("hive"));
        scene.runUntil(1, () -> scene.entity(ids.get(2)) != null);

        scene.host(new RemoveCommand(ids.get(2)));

        assertThat(scene.living("post")).hasSize(CREATURES - 1);
    }

    @Test
    void spacesThatAHostMakesAndDeletesInALoopDoNotStayInMemory() {
        var world = new World(Scene.read(Scene.MEADOW, DUNGEONS), SavedWorld.NEW, Long.MAX_VALUE);
        var tick = new Tick(world, phase -> {});
        var deleted = new ArrayList<WeakReference<Space>>();
        for (int i = 0; i < 300; i++) {
            runBatch(tick, new CreateSpaceCommand("camp", "dungeon", i));
            deleted.add(new WeakReference<>(world.spaces().find("camp")));
            runBatch(tick, new DeleteSpaceCommand("camp"));
        }

        System.gc();

        assertThat(world.tick())
                .as("less than the minute for which an idle space stays")
                .isLessThan(60 * 20);
        assertThat(deleted).filteredOn(space -> space.get() != null).hasSizeLessThanOrEqualTo(64);
    }

    private static void runBatch(Tick tick, Command command) {
        var output = tick.run(List.of(new Input.Batch(Scene.HOST, 1, "", List.of(command))));
        while (output.responses().isEmpty()) {
            output = tick.run(
                    output.loads().stream().map(new MemoryDisk()::answer).toList());
        }
        assertThat(output.responses().get(0).results().get(0).refusal()).isNull();
    }

    private static String namedSpaces(int count) {
        var spaces = new StringBuilder("spaces:\n");
        var placements = new StringBuilder("placements:\n");
        for (int space = 0; space < count; space++) {
            spaces.append("  zone-%d: {}\n".formatted(space));
            for (int each = 0; each < 10; each++) {
                placements.append(
                        "  pen-%d-%d: {space: zone-%1$d, spawner: pen, at: [0, 64, 0]}\n".formatted(space, each));
            }
        }
        return spaces + placements.toString() + """
                rules: {posts: {archetype: post}}
                spawners: {pen: {shape: {region: {extent: [4, 4, 4]}}, rules: [posts], max_alive: 1}}
                """;
    }

    static final class StartAndReload implements CallCounter.Scenario {
        @Override
        public Runnable prepare(int spaces) {
            var content = Scene.read(Scene.MEADOW, namedSpaces(spaces));
            var doubled = Scene.read(Scene.MEADOW, namedSpaces(2 * spaces));
            return () -> {
                var world = new World(content, SavedWorld.NEW, Long.MAX_VALUE);
                world.openNamedSpaces(SpaceRecords::none);
                var tick = new Tick(world, phase -> {});
                List<Input> inputs = List.of(new Input.Batch(Scene.HOST, 1, "", List.of(new ReloadCommand(doubled))));
                for (int i = 0; i < 4; i++) {
                    inputs = tick.run(inputs).loads().stream()
                            .map(new MemoryDisk()::answer)
                            .toList();
                }
                assertThat(world.spaces().loaded()).hasSize(2 * spaces + 1);
            };
        }
    }

    @Test
    void startingAndReloadingTenTimesTheNamedSpacesIsTenTimesTheWork() {
        assertThat(CallCounter.growthOf(StartAndReload.class, 30)).isLessThan(15);
    }
}
