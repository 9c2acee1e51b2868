package dev.teem.server.core;

import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.entity.Entity;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Herds, the chances of variants, and respawn delays that shorten with the crowd. */
class SpawnedCreaturesTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private static List<Entity> sheepOldestFirst(Scene scene) {
        return scene.living("sheep").stream()
                .sorted(Comparator.comparingLong(Entity::id))
                .toList();
    }

    private static List<Entity> leaders(Scene scene) {
        return sheepOldestFirst(scene).stream()
                .map(scene.systems().population().herds()::leaderOf)
                .toList();
    }

    @Test
    void eachHerdHasItsOwnLeaderAndTheNextOldestTakesOver() {
        worldBuilder.rule = "herd: 3";
        var scene =
                worldBuilder.spawnerBehindStart("max_alive: 6, catch_up_max: 6").scene();
        joinAndSubscribe(scene, "ada");
        var sheep = sheepOldestFirst(scene.runSeconds(3));
        assertThat(leaders(scene)).containsExactly(null, sheep.get(0), sheep.get(0), null, sheep.get(3), sheep.get(3));

        scene.kill(sheep.get(0));

        assertThat(leaders(scene)).containsExactly(null, sheep.get(1), null, sheep.get(3), sheep.get(3));
    }

    @ParameterizedTest
    @CsvSource({"3, true", "1, false"})
    void afterARestartAPersistentHerdKeepsItsLeaderAndLonersStayAlone(int herd, boolean follows) {
        worldBuilder.rule = "herd: " + herd;
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 3, policy: persistent")
                .scene();
        joinAndSubscribe(scene, "ada");
        scene.runSeconds(3).restart();
        joinAndSubscribe(scene, "ada");

        var leader = follows ? sheepOldestFirst(scene).get(0) : null;
        assertThat(leaders(scene)).containsExactly(null, leader, leader);
    }

    @Test
    void aConditionMeasuredAtACreatureDoesNotCountTheCreatureItself() {
        worldBuilder.rule = "conditions: {nearby: {archetype: sheep, within: 4}}";
        var scene = worldBuilder.scene();
        var hasCompany = scene.world().content().rules().get("flock").conditions();
        var conditions = scene.systems().population().conditions();
        var sheep = scene.spawn("sheep", Scene.at(0, 0));
        assertThat(conditions.firstFailure(sheep, hasCompany)).contains("nearby");

        scene.spawn("sheep", Scene.at(2, 0));

        assertThat(conditions.firstFailure(sheep, hasCompany)).isNull();
    }

    @Test
    void aVariantThatFailsItsChanceLeavesTheCreatureToTheNext() {
        worldBuilder.animal = "{cap: 200, per_player: 200, despawn: {chance: 0}}";
        worldBuilder.archetype = "behavior: still, variants: [{name: black, chance: 0.25}, {name: white}]";
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 200, catch_up_max: 20, cadence: 2")
                .scene();
        joinAndSubscribe(scene, "ada");

        var variants = scene.runSeconds(4).living("sheep").stream()
                .map(Entity::variant)
                .toList();

        assertThat(variants).hasSize(200).containsOnly("black", "white");
        assertThat(variants).filteredOn("black"::equals).hasSizeBetween(30, 70);
    }

    @ParameterizedTest
    @CsvSource({"1, 400", "2, 400", "4, 200", "10, 100"})
    void theRespawnDelayShortensWithThePlayersSubscribedToTheSpawner(int players, int delayTicks) {
        var scene = worldBuilder
                .spawnerBehindStart("max_alive: 1, respawn_delay: 20s, crowd_scaling: {players: 2, floor: 0.25}")
                .scene();
        for (int i = 0; i < players; i++) {
            joinAndSubscribe(scene, "near" + i);
        }
        joinAndSubscribe(scene, "far", Scene.at(1000, 0));
        scene.join("unsubscribed");
        scene.runSeconds(3);

        long deathTick = scene.now() + 1;
        scene.kill(scene.living("sheep").get(0));

        assertThat(scene.spawner("fold").respawnsAfter(deathTick))
                .singleElement()
                .satisfies(delay -> assertThat(delay.dueTick() - deathTick).isEqualTo(delayTicks));
    }
}
