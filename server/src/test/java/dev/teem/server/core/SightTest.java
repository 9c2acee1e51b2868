package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.population.spawn.DespawnReason;
import dev.teem.server.core.sight.ViewDirection;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SightTest {
    private static final String AHEAD = "shape: {region: {extent: [4, 0, 4]}}, max_alive: 4";

    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private static boolean wouldSee(Scene scene, Position feet) {
        return scene.systems().population().visibility().wouldSee(BodySize.ofBlocks(1, 1), feet);
    }

    private static Position bearing(double degrees) {
        double yaw = Math.toRadians(degrees);
        return at(0, 0).plus(Position.units(50 * Math.sin(yaw)), 0, Position.units(50 * Math.cos(yaw)));
    }

    @Test
    void aWallHidesASpawnAndGlassDoesNot() {
        var scene = worldBuilder.spawner("ahead", "[0, 64, 40]", AHEAD).scene();
        scene.fill("glass", new Cell(-20, 64, 20), new Cell(20, 70, 20));
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(5);
        assertThat(scene.why("ahead")).contains("in a player's view", "0 alive");

        scene.fill("stone", new Cell(-20, 64, 20), new Cell(20, 70, 20)).runSeconds(3);

        assertThat(scene.living("sheep")).hasSize(4);
    }

    @Test
    void aHeadThatShowsOverAWallIsSeen() {
        worldBuilder.archetype = "behavior: still, size: {height: 5}";
        var scene = worldBuilder.spawner("ahead", "[0, 64, 40]", AHEAD).scene();
        scene.fill("stone", new Cell(-20, 64, 34), new Cell(20, 66, 34));
        joinAndSubscribe(scene, "ada");

        scene.runSeconds(5);

        assertThat(scene.living("sheep")).isEmpty();
    }

    @Test
    void anEyeLooksEveryWayUntilItsFirstViewAndAfterEachWarp() {
        var scene = worldBuilder.scene();
        var ada = scene.join("ada").subscribe(1);
        scene.runSeconds(2);
        assertThat(wouldSee(scene, bearing(180))).isTrue();

        ada.look(0);
        assertThat(wouldSee(scene.runTicks(1), bearing(180))).isFalse();

        ada.teleport(at(0, 0));
        assertThat(wouldSee(scene, bearing(180))).isTrue();
    }

    @Test
    void theConeIs110DegreesUnlessTheClientSaysMore() {
        var scene = worldBuilder.scene();
        var ada = joinAndSubscribe(scene, "ada").view(at(0, 0), new ViewDirection(0, 0, 20));
        scene.runTicks(1);
        assertThat(List.of(wouldSee(scene, bearing(55.4)), wouldSee(scene, bearing(-58))))
                .containsExactly(true, false);

        ada.view(at(0, 0), new ViewDirection(0, 0, 200));
        scene.runTicks(1);
        assertThat(List.of(wouldSee(scene, bearing(-100)), wouldSee(scene, bearing(103))))
                .containsExactly(true, false);
    }

    @Test
    void aTurningEyeCountsAllOfTheNextQuarterSecond() {
        var scene = worldBuilder.scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runTicks(1);

        ada.look(30);
        scene.runTicks(1);

        assertThat(Stream.of(-20, 100, 180, 232).map(degrees -> wouldSee(scene, bearing(degrees))))
                .containsOnly(true);
        assertThat(wouldSee(scene, bearing(-70))).isFalse();
    }

    @Test
    void aRunningEyeCountsWhereItIsAboutToBe() {
        var scene = worldBuilder.scene();
        scene.fill("stone", new Cell(-20, 64, 2), new Cell(1, 70, 2));
        var ada = joinAndSubscribe(scene, "ada");
        assertThat(wouldSee(scene.runTicks(1), at(2, 30))).isFalse();

        ada.moveTo(ada.feet().plus(100, 0, 0));

        assertThat(wouldSee(scene.runTicks(1), at(2, 30))).isTrue();
    }

    @Test
    void aPlayerIsAnEyeOnAllOfAShapeThatTheirSubscriptionTouches() {
        var scene = worldBuilder
                .spawner("strip", "[0, 64, 300]", "shape: {region: {extent: [2, 0, 200]}}, max_alive: 0")
                .scene();
        joinAndSubscribe(scene, "ada");
        scene.runTicks(1);

        assertThat(List.of(wouldSee(scene, at(0, 480)), wouldSee(scene, at(10, 480))))
                .containsExactly(true, false);
    }

    @Test
    void aQueuedSpawnIsDroppedWhenItsCellIsNoLongerGood() {
        Map<String, BiConsumer<Scene, ScenePlayer>> spoilers = Map.of(
                "the wall goes",
                        (scene, ada) -> {
                            ada.look(180);
                            scene.fill("air", new Cell(-20, 64, -20), new Cell(20, 70, -20));
                        },
                "the player warps", (scene, ada) -> ada.teleport(at(30, -40)),
                "a second player arrives",
                        (scene, ada) -> scene.join("bob").subscribe(1).teleport(at(30, -40)),
                "the cells are flooded",
                        (scene, ada) -> scene.fill("water", new Cell(-9, 64, -49), new Cell(9, 64, -31)));
        spoilers.forEach((name, spoil) -> {
            worldBuilder.population = "{spawns_per_tick: 1}";
            worldBuilder.terrain = "fills: [{block: stone, from: [-20, 64, -20], to: [20, 70, -20]}]";
            var scene = worldBuilder
                    .spawnerBehindStart("max_alive: 60, catch_up_max: 60")
                    .scene();
            var ada = joinAndSubscribe(scene, "ada");
            scene.runUntil(5, () -> scene.systems().population().queued() > 50);

            spoil.accept(scene, ada);
            int made = scene.living("sheep").size();
            scene.runSeconds(3);

            assertThat(scene.living("sheep")).as(name).hasSize(made);
            assertThat(scene.systems().population().queued()).as(name).isZero();
        });
    }

    @Test
    void spawningAndDespawningAreEachSureOfHalfTheRays() {
        worldBuilder.world = "budgets: {rays: 8}";
        worldBuilder.animal = "{despawn: {near: 1, idle: 0, chance: 1}}";
        worldBuilder.terrain = "fills: [{block: stone, from: [-30, 64, 20], to: [-1, 70, 20]}]";
        worldBuilder.spawner("hidden", "[-20, 64, 40]", AHEAD);
        for (int i = 0; i < 10; i++) {
            worldBuilder.spawner("seen" + i, "[20, 64, 40]", AHEAD + ", cadence: 1");
        }
        var scene = worldBuilder.scene();
        // Each half may be passed by the last check, which is three rays for one eye.
        scene.onTick(output ->
                assertThat(scene.world().services().rayBudget().spent()).isLessThanOrEqualTo(12));

        joinAndSubscribe(scene, "ada");
        scene.runSeconds(20);

        assertThat(scene.world().services().globalSpawnState().despawns(DespawnReason.IDLE))
                .isGreaterThan(4);
    }

    @Test
    void theSceneFailsWhenTheServerLooksTheWrongWay() {
        var scene = worldBuilder.spawner("ahead", "[0, 64, 40]", AHEAD).scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.onTick(output -> scene.systems().sight().updateView(ada.id(), ada.feet(), new ViewDirection(180, 0, 0)));

        assertThatThrownBy(() -> scene.runSeconds(5)).hasMessageContaining("promise 2");
    }

    @Test
    void aHostsChecksTakeNoRaysFromTheSpawners() {
        worldBuilder.world = "budgets: {rays: 8}";
        worldBuilder.terrain = "fills: [{block: stone, from: [-30, 64, 20], to: [-1, 70, 20]}]";
        var scene = worldBuilder.spawner("hidden", "[-20, 64, 40]", AHEAD).scene();
        var ada = scene.join("ada").look(0);
        var checks = new Command[20];
        Arrays.fill(checks, new SpawnCommand("meadow", "sheep", "", 0, at(5, 9), false, true, 0));
        scene.runSeconds(1).onTick(output -> scene.post("", checks));

        ada.subscribe(1);

        assertThat(scene.runSeconds(5).spawner("hidden").alive()).isPositive();
    }
}
