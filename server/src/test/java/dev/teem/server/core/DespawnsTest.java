package dev.teem.server.core;

import static dev.teem.server.core.Plot.visit;
import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.building.Terms;
import dev.teem.server.core.command.Act;
import dev.teem.server.core.command.Admit;
import dev.teem.server.core.command.ChangeInventory;
import dev.teem.server.core.command.Damage;
import dev.teem.server.core.command.Reload;
import dev.teem.server.core.command.Reserve;
import dev.teem.server.core.command.Steer;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.population.Band;
import dev.teem.server.core.reservation.Action;
import dev.teem.server.core.reservation.ClaimKey;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DespawnsTest {
    private final Plot plot = new Plot();

    private static long despawns(Scene scene, Band band) {
        return scene.world().commons().ecology().despawns(band);
    }

    @Test
    void creaturesGoTenSecondsAfterTheirRegionsLastSubscriber() {
        plot.animal = "{despawn: {far: 5000, chance: 0}}";
        var scene = plot.behind("max_alive: 3").scene();
        var ada = visit(scene, "ada");
        scene.runSeconds(3);

        ada.teleport(at(1000, 0));

        assertThat(scene.runSeconds(9.5).living("sheep")).hasSize(3);
        assertThat(despawns(scene.runSeconds(1.6), Band.UNLOADED)).isEqualTo(3);
    }

    @Test
    void aFarCreatureStaysWhileItIsSeen() {
        plot.animal = "{despawn: {far: 60, chance: 0}}";
        var scene = plot.behind("max_alive: 3").scene();
        var ada = visit(scene, "ada");
        scene.runSeconds(3);

        ada.teleport(at(0, 50)).look(180);
        assertThat(scene.runSeconds(5).living("sheep")).hasSize(3);

        ada.look(0);
        assertThat(despawns(scene.runSeconds(3), Band.FAR)).isEqualTo(3);
    }

    @Test
    void aClaimSteeringOrABlowKeepsAnIdleCreature() {
        plot.animal = "{despawn: {near: 4, idle: 3s, chance: 1}}";
        var scene = plot.behind("max_alive: 4").scene();
        visit(scene, "ada");
        scene.runUntil(3, () -> scene.living("sheep").size() == 4);
        var flock = scene.living("sheep");

        scene.batch(
                new Reserve(
                        Action.CLAIM,
                        flock.get(0).id(),
                        ClaimKey.whole(flock.get(1).id()),
                        0,
                        0),
                new Steer(flock.get(1).id(), at(0, -40), 0),
                new Damage(flock.get(2).id(), 1, 0));
        scene.runSeconds(9);

        assertThat(flock).extracting(Entity::exists).containsExactly(true, true, true, false);
    }

    @Test
    void aPlayerWhoStandsStillSeesNoCycleOfSpawningAndDespawning() {
        plot.archetype = "rest: 0";
        for (int blocks = 20; blocks <= 200; blocks += 18) {
            plot.spawner(
                    "at" + blocks,
                    "[0, 64, -" + blocks + "]",
                    "shape: {region: {extent: [10, 0, 10]}}, max_alive: 3, leash: 60, distance: {max: 300}");
        }
        var scene = plot.scene();
        scene.join("ada").subscribe(3).look(0);

        scene.runSeconds(600);

        assertThat(scene.world().commons().ecology().spawns(Tenure.AMBIENT))
                .isEqualTo(scene.living("sheep").size())
                .isGreaterThan(15);
    }

    @Test
    void aTamedCreatureKeepsItsIdThroughEverything() {
        var scene = plot.behind("max_alive: 1").scene();
        var ada = visit(scene, "ada");
        var sheep = scene.runSeconds(3).living("sheep").get(0);
        ada.teleport(scene.feetOf(sheep).plus(256, 0, 0));
        assertThat(ada.attempt(new Act.Tame(sheep.id(), "Dolly")).message()).contains("0 apple");
        scene.host(new ChangeInventory(ada.id(), Map.of("apple", 1)));

        assertThat(ada.attempt(new Act.Tame(sheep.id(), "Dolly"))).isNull();
        assertThat(scene.spawner("fold").alive()).isZero();
        ada.teleport(at(3000, 0)).leave();
        visit(scene.runSeconds(30), "ada");
        plot.animal = "{cap: 0}";
        scene.host(new Reload(plot.content()));
        var again = visit(scene.runSeconds(30).restart(), "ada");

        assertThat(again.items()).isEmpty();
        assertThat(scene.living("sheep"))
                .extracting(Entity::id, Entity::name, Entity::owner)
                .containsExactly(org.assertj.core.groups.Tuple.tuple(sheep.id(), "Dolly", ada.id()));
    }

    @Test
    void aCreatureThatIsHeldInsideGoesOnlyOnceItsSpaceIsDeserted() {
        plot.more = "buildings: {barn: {space: meadow, door: [9, 64, 9]}}";
        var scene = plot.behind("max_alive: 1").scene();
        var ada = visit(scene, "ada");
        var sheep = scene.runSeconds(3).living("sheep").get(0);
        scene.host(new Admit(sheep.id(), "barn", 0, new Terms(false, 0, 0, true)));
        ada.teleport(at(1000, 0));
        assertThat(scene.runSeconds(30).entity(sheep.id())).isNotNull();

        ada.leave();

        assertThat(despawns(scene.runSeconds(40), Band.UNLOADED)).isEqualTo(1);
        assertThat(scene.world().spaces().awake()).isEmpty();
    }
}
