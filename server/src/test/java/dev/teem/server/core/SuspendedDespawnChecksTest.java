package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.SetSpawnerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.population.spawner.SpawnerTuning;
import org.junit.jupiter.api.Test;

/** The {@link PromiseChecker} also applies the plain despawn rules to every suspended creature, after each tick. */
class SuspendedDespawnChecksTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder().spawnerBehindStart("max_alive: 1");
    private Scene scene;
    private ScenePlayer ada;
    private Entity sheep;

    private void spawnSuspendedSheep(String despawn) {
        worldBuilder.animal = "{despawn: " + despawn + "}";
        scene = worldBuilder.scene();
        ada = joinAndSubscribe(scene, "ada");
        sheep = scene.runSeconds(5).living("sheep").get(0);
        assertThat(sheep.geofence()).isNotNull();
    }

    private void assertSheepGoesAtItsNextCheck() {
        scene.runUntil(1, () -> !sheep.exists());
        assertThat(scene.world().tick() % 20).isEqualTo(sheep.id() % 20);
    }

    @Test
    void aCreatureGoesOnTimeWhenItsPlayerMovesAwayWithinOneRegion() {
        spawnSuspendedSheep("{far: 70, chance: 0}");

        ada.teleport(at(0, 50)).look(0);

        assertSheepGoesAtItsNextCheck();
    }

    @Test
    void aCreatureGoesOnTimeWhenItIsMovedAway() {
        spawnSuspendedSheep("{far: 70, chance: 0}");

        scene.host(new TeleportCommand(sheep.id(), "", at(-60, -60)));

        assertSheepGoesAtItsNextCheck();
    }

    @Test
    void aCreatureGoesOnTimeWhenAReloadShortensTheRange() {
        spawnSuspendedSheep("{chance: 0}");

        worldBuilder.animal = "{despawn: {near: 4, far: 20}}";
        scene.host(new ReloadCommand(worldBuilder.content()));

        assertSheepGoesAtItsNextCheck();
    }

    @Test
    void aCreatureGoesOnTimeWhenAHostLowersItsCap() {
        spawnSuspendedSheep("{chance: 0}");

        scene.host(new SetSpawnerCommand("fold", null, new SpawnerTuning(0, null), false));

        assertSheepGoesAtItsNextCheck();
    }

    @Test
    void idleTimeCountsFromTheLastCheckThatWasLeftOut() {
        spawnSuspendedSheep("{near: 70, idle: 5s, chance: 1}");
        scene.runSeconds(20);

        ada.teleport(at(0, 50)).look(0);

        scene.runSeconds(3.9);
        assertThat(sheep.exists()).isTrue();
        scene.runSeconds(1.1);
        assertThat(sheep.exists()).isFalse();
    }
}
