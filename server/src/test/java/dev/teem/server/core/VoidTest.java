package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.StatOverrides;
import org.junit.jupiter.api.Test;

/** What happens to whatever falls off the world. */
class VoidTest {
    private final Scene scene = Scene.meadow();
    private final ScenePlayer ada = scene.join("ada").subscribe(1);

    private void digThroughTheWorld(int x, int z, int radius) {
        scene.fill("air", new Cell(x - radius, 0, z - radius), new Cell(x + radius, 63, z + radius));
    }

    private void fallTo(int y) {
        ada.moveTo(Position.floorOf(ada.feet().cellX(), y, ada.feet().cellZ()));
        scene.runTicks(2);
    }

    @Test
    void aPlayerDiesAt64BelowTheTerrainAndRevivesAtTheStart() {
        ada.teleport(at(10, 10));
        digThroughTheWorld(10, 10, 1);

        fallTo(0);
        fallTo(-63);
        assertThat(ada.body().isAlive()).isTrue();
        fallTo(-64);
        assertThat(scene.events(Hit.class)).singleElement().matches(Hit::fatal);

        scene.runSeconds(3);
        assertThat(ada.body().isAlive()).isTrue();
        assertThat(ada.feet()).isEqualTo(at(0, 0));
    }

    @Test
    void aPlayerWhoseStartHasNoGroundIsNotRevivedInTheVoid() {
        var bare = Scene.of(Scene.BLOCKS + """
                world: {seed: 1, start: {space: sky, at: [0, 64, 0]}}
                spaces:
                  sky: {terrain: {flat: {height: 0, ground: grass}, fills: [{block: stone, from: [0, 63, 0], to: [0, 63, 0]}]}}
                """);
        var bob = bare.join("bob");
        var island = new Cell(0, 63, 0);
        bare.fill("air", island, island);

        bob.teleport(Position.floorOf(0, -70, 0));
        bare.runSeconds(10);
        assertThat(bare.events(Hit.class)).hasSize(1);
        assertThat(bob.body().isAlive()).isFalse();

        bare.fill("stone", island, island).runUntil(10, () -> bob.body().isAlive());
        assertThat(bob.feet()).isEqualTo(at(0, 0));
    }

    @Test
    void aCreatureFallsToItsDeathAndLeavesNoDrops() {
        var boar = scene.spawn("boar", at(10, 10));
        digThroughTheWorld(10, 10, 4);

        scene.runUntil(20, () -> !boar.isAlive());

        assertThat(scene.feetOf(boar).cellY()).isEqualTo(-64);
        assertThat(scene.runSeconds(1).events(EntityStore.Appeared.class))
                .noneMatch(appeared -> appeared.entity().kind() == EntityKind.DROP);
    }

    @Test
    void aCreatureThatIsTeleportedOutOfItsFallLives() {
        var post = scene.spawn("post", at(10, 10));
        digThroughTheWorld(10, 10, 1);
        scene.runUntil(20, () -> scene.feetOf(post).y() < 0);

        scene.host(new TeleportCommand(post.id(), "", at(5, 5)));
        scene.runSeconds(10);

        assertThat(post.isAlive()).isTrue();
    }

    @Test
    void aDropThatFallsOffTheWorldIsRemoved() {
        var meat = scene.drop("meat", at(10, 10));
        digThroughTheWorld(10, 10, 1);

        assertThat(scene.runSeconds(20).entity(meat.id())).isNull();
    }

    @Test
    void aPetThatFallsIsPutBesideItsOwner() {
        var pet = scene.spawn("post", at(10, 10));
        scene.space().lifecycle().setOwner(pet, ada.id());
        scene.host(new TeleportCommand(pet.id(), "", Position.floorOf(10, -70, 10)));

        scene.runTicks(2);

        assertThat(pet.health()).isEqualTo(pet.stats().maxHealth());
        assertThat(scene.feetOf(pet).distance(ada.feet())).isLessThan(3);
    }

    @Test
    void aPetThatFallsWithItsOwnerComesBackWithThem() {
        var pet = scene.spawn("post", at(10, 10));
        scene.space().lifecycle().setOwner(pet, ada.id());

        ada.teleport(Position.floorOf(10, -70, 10));
        scene.runSeconds(4);

        assertThat(pet.isAlive()).isTrue();
        assertThat(scene.feetOf(pet).distance(at(0, 0))).isLessThan(3);
    }

    @Test
    void aPetWaitsWhileItsOwnerFliesOverTheVoid() {
        var pet = scene.spawn("hound", at(1, 1));
        scene.space().lifecycle().setOwner(pet, ada.id());
        scene.host(new SetStatsCommand(ada.id(), new StatOverrides(null, null, null, null, null, null, true)));
        digThroughTheWorld(20, 20, 8);
        ada.teleport(at(20, 20));
        scene.runUntil(10, () -> scene.feetOf(pet).cellY() == -64);

        for (int tick = 0; tick < 200; tick++) {
            assertThat(scene.runTicks(1).feetOf(pet).cellY()).isEqualTo(-64);
        }

        scene.fill("stone", new Cell(19, 63, 19), new Cell(21, 63, 21)).runSeconds(1);
        assertThat(pet.isAlive()).isTrue();
        assertThat(scene.feetOf(pet).distance(ada.feet())).isLessThan(3);
    }

    @Test
    void aPlayerWhoLeavesDeadInTheVoidComesBackAtTheStart() {
        ada.teleport(Position.floorOf(10, -70, 10));
        scene.runUntil(1, () -> !ada.body().isAlive());
        ada.leave();

        var back = scene.runSeconds(1).join("ada");
        scene.runSeconds(1);

        assertThat(scene.events(Hit.class)).hasSize(1);
        assertThat(back.feet()).isEqualTo(at(0, 0));
    }
}
