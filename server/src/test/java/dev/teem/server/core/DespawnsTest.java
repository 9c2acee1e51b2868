package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static dev.teem.server.core.SpawnerWorldBuilder.joinAndSubscribe;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.action.TameAction;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.ReserveCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.population.spawn.DespawnReason;
import dev.teem.server.core.reservation.ClaimAction;
import dev.teem.server.core.reservation.ClaimKey;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DespawnsTest {
    private final SpawnerWorldBuilder worldBuilder = new SpawnerWorldBuilder();

    private static long despawns(Scene scene, DespawnReason band) {
        return scene.world().services().globalSpawnState().despawns(band);
    }

    @Test
    void creaturesGoTenSecondsAfterTheirRegionsLastSubscriber() {
        worldBuilder.animal = "{despawn: {far: 5000, chance: 0}}";
        var scene = worldBuilder.spawnerBehindStart("max_alive: 3").scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(3);

        ada.teleport(at(1000, 0));

        assertThat(scene.runSeconds(9.5).living("sheep")).hasSize(3);
        assertThat(despawns(scene.runSeconds(1.6), DespawnReason.UNLOADED)).isEqualTo(3);
    }

    @Test
    void aFarCreatureStaysWhileItIsSeen() {
        worldBuilder.animal = "{despawn: {far: 60, chance: 0}}";
        var scene = worldBuilder.spawnerBehindStart("max_alive: 3").scene();
        var ada = joinAndSubscribe(scene, "ada");
        scene.runSeconds(3);

        ada.teleport(at(0, 50)).look(180);
        assertThat(scene.runSeconds(5).living("sheep")).hasSize(3);

        ada.look(0);
        assertThat(despawns(scene.runSeconds(3), DespawnReason.FAR)).isEqualTo(3);
    }

    @Test
    void aClaimSteeringOrABlowKeepsAnIdleCreature() {
        worldBuilder.animal = "{despawn: {near: 4, idle: 3s, chance: 1}}";
        var scene = worldBuilder.spawnerBehindStart("max_alive: 4").scene();
        joinAndSubscribe(scene, "ada");
        scene.runUntil(3, () -> scene.living("sheep").size() == 4);
        var flock = scene.living("sheep");

        scene.batch(
                new ReserveCommand(
                        ClaimAction.CLAIM,
                        flock.get(0).id(),
                        ClaimKey.whole(flock.get(1).id()),
                        0,
                        0),
                new SteerCommand(flock.get(1).id(), at(0, -40), 0),
                new DamageCommand(flock.get(2).id(), 1, 0));
        scene.runSeconds(9);

        assertThat(flock).extracting(Entity::exists).containsExactly(true, true, true, false);
    }

    @Test
    void aPlayerWhoStandsStillSeesNoCycleOfSpawningAndDespawning() {
        worldBuilder.archetype = "rest: 0";
        for (int blocks = 20; blocks <= 200; blocks += 18) {
            worldBuilder.spawner(
                    "at" + blocks,
                    "[0, 64, -" + blocks + "]",
                    "shape: {region: {extent: [10, 0, 10]}}, max_alive: 3, leash: 60, distance: {max: 300}");
        }
        var scene = worldBuilder.scene();
        scene.join("ada").subscribe(3).look(0);

        scene.runSeconds(600);

        assertThat(scene.world().services().globalSpawnState().spawns(SpawnPolicy.AMBIENT))
                .isEqualTo(scene.living("sheep").size())
                .isGreaterThan(15);
    }

    @Test
    void aTamedCreatureKeepsItsIdThroughEverything() {
        var scene = worldBuilder.spawnerBehindStart("max_alive: 1").scene();
        var ada = joinAndSubscribe(scene, "ada");
        var sheep = scene.runSeconds(3).living("sheep").get(0);
        ada.teleport(scene.feetOf(sheep).plus(256, 0, 0));
        assertThat(ada.attempt(new TameAction(sheep.id(), "Dolly")).message()).contains("0 apple");
        scene.host(new ChangeInventoryCommand(ada.id(), Map.of("apple", 1)));

        assertThat(ada.attempt(new TameAction(sheep.id(), "Dolly"))).isNull();
        assertThat(scene.spawner("fold").alive()).isZero();
        ada.teleport(at(3000, 0)).leave();
        joinAndSubscribe(scene.runSeconds(30), "ada");
        worldBuilder.animal = "{cap: 0}";
        scene.host(new ReloadCommand(worldBuilder.content()));
        var again = joinAndSubscribe(scene.runSeconds(30).restart(), "ada");

        assertThat(again.items()).isEmpty();
        assertThat(scene.living("sheep"))
                .extracting(Entity::id, Entity::name, Entity::owner)
                .containsExactly(org.assertj.core.groups.Tuple.tuple(sheep.id(), "Dolly", ada.id()));
    }

    @Test
    void aCreatureThatIsHeldInsideGoesOnlyOnceItsSpaceIsDeserted() {
        worldBuilder.more = "buildings: {barn: {space: meadow, door: [9, 64, 9]}}";
        var scene = worldBuilder.spawnerBehindStart("max_alive: 1").scene();
        var ada = joinAndSubscribe(scene, "ada");
        var sheep = scene.runSeconds(3).living("sheep").get(0);
        scene.host(new AdmitCommand(sheep.id(), "barn", 0, new AdmitOptions(false, 0, 0, true)));
        ada.teleport(at(1000, 0));
        assertThat(scene.runSeconds(30).entity(sheep.id())).isNotNull();

        ada.leave();

        assertThat(despawns(scene.runSeconds(40), DespawnReason.UNLOADED)).isEqualTo(1);
        assertThat(scene.world().spaces().awake()).isEmpty();
    }
}
