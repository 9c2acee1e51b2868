package dev.teem.server.cli;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import dev.teem.server.core.ScenePlayer;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays the creature recipes of {@code docs/recipes.md}, each beside the world that {@code teem init} writes. No host
 * takes part: the only inputs are those of one player, Ada.
 */
class CreatureRecipesTest {
    /** How far Ada walks in a tick, which is within a player's speed. */
    private static final double STEP_BLOCKS = 0.3;

    @TempDir
    Path folder;

    private Scene scene;
    private ScenePlayer ada;

    /** Starts the recipe under a heading. Ada looks south, so the recipe's creatures spawn behind her back. */
    private void start(String heading) throws IOException {
        CliResult.of("init", folder).succeeded();
        scene = Scene.of(
                Files.readString(folder.resolve("world.yaml")), Manual.firstBlockUnder("docs/recipes.md", heading));
        ada = scene.join("ada").subscribe(3).look(0);
    }

    @Test
    void aPackHuntsDeerAndThenAPlayerWhoComesNear() throws IOException {
        start("A pack that hunts deer and players");

        scene.runUntil(90, () -> hitsOn("deer").stream().anyMatch(Hit::fatal));
        scene.runSeconds(1);
        var pack = scene.living("wolf").stream().map(Entity::id).toList();
        assertThat(hitsOn("deer")).extracting(Hit::attacker).isSubsetOf(pack);
        assertThat(droppedItems()).doesNotContain("venison");

        var wolf = scene.living("wolf").get(0);
        approach(() -> scene.feetOf(wolf), 3);
        ada.send(new AttackAction(wolf.id()));
        scene.runUntil(30, () -> attackersOfAda().size() >= 2);
        assertThat(attackersOfAda()).isSubsetOf(pack);
    }

    @Test
    void aGuardWalksItsRouteAndKillsARaiderWhoStrikesAFarmer() throws IOException {
        start("Guards that patrol and defend villagers");
        var guard = awaitFirst("guard");

        scene.runUntil(120, () -> !hitsOn("farmer").isEmpty());
        var raider = scene.entity(hitsOn("farmer").get(0).attacker());
        scene.runUntil(20, () -> !raider.isAlive());

        assertThat(hitsOn("raider")).extracting(Hit::attacker).containsOnly(guard.id());
        assertThat(scene.living("farmer")).hasSize(3);
        for (var corner : List.of(at(-40, -50), at(-16, -50), at(-16, -26), at(-40, -26))) {
            scene.runUntil(90, () -> scene.feetOf(guard).isWithin(1, corner));
        }
        approach(() -> scene.feetOf(guard), 2);
        assertThat(ada.attempt(new AttackAction(guard.id())).message()).contains("friend");
    }

    @Test
    void aBoarLeavesAPlayerAloneUntilItIsStruck() throws IOException {
        start("A boar that only fights back");
        var boar = awaitFirst("wild-boar");

        for (int second = 0; second < 10; second++) {
            approach(() -> scene.feetOf(boar), 1.5);
            scene.runSeconds(1);
        }
        assertThat(attackersOfAda()).isEmpty();

        approach(() -> scene.feetOf(boar), 1.5);
        assertThat(ada.attempt(new AttackAction(boar.id()))).isNull();
        scene.runSeconds(3);
        assertThat(attackersOfAda()).containsExactly(boar.id());
    }

    @Test
    void anArcherShootsFromAfarPoisonsAndBacksOff() throws IOException {
        start("An archer");
        var archer = awaitFirst("archer");

        approach(() -> scene.feetOf(archer), 13);
        scene.runUntil(5, () -> !attackersOfAda().isEmpty());
        assertThat(scene.feetOf(archer).distance(ada.feet())).isGreaterThan(8);
        int healthAfterTheArrow = ada.body().health();
        scene.runSeconds(3.5);
        assertThat(ada.body().health()).isEqualTo(healthAfterTheArrow - 3);

        approach(() -> scene.feetOf(archer), 5);
        scene.runUntil(5, () -> scene.feetOf(archer).distance(ada.feet()) >= 7.5);
    }

    @Test
    void anOgreThatIsStruckFromBeyondItsLeashGoesHomeAndHeals() throws IOException {
        start("A boss that resets");
        var ogre = awaitFirst("ogre");
        var lair = at(-30, -40);
        approach(() -> scene.feetOf(ogre), 3);
        assertThat(ada.attempt(new AttackAction(ogre.id()))).isNull();
        assertThat(ogre.health()).isLessThan(300);

        // Ada's reach is longer than the ogre's, so she keeps just outside it, on the side away from the lair.
        scene.runUntil(60, () -> {
            var feet = scene.feetOf(ogre);
            stepToward(new Position(lair.x(), lair.y(), feet.z() + Position.units(4)));
            ada.send(new AttackAction(ogre.id()));
            return ogre.activity().equals("evade");
        });
        approach(() -> at(-30, 0), 1);
        scene.runUntil(20, () -> !ogre.activity().equals("evade"));

        assertThat(ogre.health()).isEqualTo(300);
        assertThat(scene.feetOf(ogre).distance(lair)).isLessThan(11);
    }

    @Test
    void aGoldenStagIsTougherAndDropsItsOwnLoot() throws IOException {
        start("An elite with its own loot");
        scene.runUntil(60, () -> scene.living("stag").size() == 16);
        var golden = stagOfVariant("golden");
        var plain = stagOfVariant("");
        assertThat(golden.health()).isEqualTo(24);
        assertThat(golden.attributes()).containsOnlyKeys("rank");
        assertThat(plain.health()).isEqualTo(6);

        hunt(plain);
        assertThat(droppedItems()).containsExactly("hide");
        hunt(golden);
        assertThat(droppedItems()).hasSize(2).last().isIn("golden-hide", "golden-antler");
    }

    @Test
    void troutFillTheLakeAndCrowsTheSky() throws IOException {
        start("A lake and a sky that fill");
        assertThat(ada.attempt(new TravelAction("lakeside"))).isNull();
        ada.subscribe(3).look(0);
        scene.runUntil(
                60, () -> scene.living("trout").size() + scene.living("crow").size() >= 17);
        var trout = scene.living("trout");
        var crows = scene.living("crow");
        assertThat(trout).isNotEmpty();
        assertThat(crows).isNotEmpty();

        var firstPlaces = new HashMap<Entity, Position>();
        var moved = new HashSet<Entity>();
        for (int second = 0; second < 40; second++) {
            assertThat(trout).allMatch(fish -> scene.feetOf(fish).cellY() < 64, "under the surface");
            assertThat(crows).allMatch(bird -> scene.feetOf(bird).cellY() > 64, "in the air");
            for (var creature : List.of(trout.get(0), crows.get(0))) {
                var feet = scene.feetOf(creature);
                if (!firstPlaces.computeIfAbsent(creature, first -> feet).isWithin(1, feet)) {
                    moved.add(creature);
                }
            }
            scene.runSeconds(1);
        }
        assertThat(moved).hasSize(2);
    }

    private Entity awaitFirst(String archetype) {
        scene.runUntil(30, () -> !scene.living(archetype).isEmpty());
        return scene.living(archetype).get(0);
    }

    private Entity stagOfVariant(String variant) {
        return scene.living("stag").stream()
                .filter(stag -> stag.variant().equals(variant))
                .findFirst()
                .orElseThrow();
    }

    private void hunt(Entity prey) {
        while (prey.isAlive()) {
            approach(() -> scene.feetOf(prey), 2);
            assertThat(ada.attempt(new AttackAction(prey.id()))).isNull();
            scene.runSeconds(1);
        }
    }

    /** Walks Ada in a straight line until she is within some blocks of a place, which may move. */
    private void approach(Supplier<Position> place, double blocks) {
        scene.runUntil(60, () -> {
            boolean arrived = ada.feet().groundDistance(place.get()) <= blocks;
            if (!arrived) {
                stepToward(place.get());
            }
            return arrived;
        });
    }

    private void stepToward(Position place) {
        var feet = ada.feet();
        double share = Math.min(1, STEP_BLOCKS / feet.groundDistance(place));
        ada.moveTo(feet.plus((int) ((place.x() - feet.x()) * share), 0, (int) ((place.z() - feet.z()) * share)));
    }

    private List<Hit> hitsOn(String archetype) {
        return scene.events(Hit.class).stream()
                .filter(hit -> hit.victim().type().equals(archetype))
                .toList();
    }

    private List<Long> attackersOfAda() {
        return scene.events(Hit.class).stream()
                .filter(hit -> hit.victim() == ada.body())
                .map(Hit::attacker)
                .distinct()
                .toList();
    }

    private List<String> droppedItems() {
        return scene.events(EntityStore.Appeared.class).stream()
                .filter(appeared -> appeared.cause() == AppearCause.DROPPED)
                .map(appeared -> appeared.entity().type())
                .toList();
    }
}
