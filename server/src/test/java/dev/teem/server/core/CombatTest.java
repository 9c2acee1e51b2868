package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.BlockEdit;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.PickUpAction;
import dev.teem.server.core.command.action.SetBlockAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.core.player.Warp;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CombatTest {
    private final Scene scene = Scene.meadow();
    private final ScenePlayer ada = scene.join("ada").subscribe(1);

    @Test
    void anAttackNeedsReachAClearLineAndItsCooldown() {
        var far = scene.spawn("post", at(6, 0));
        var near = scene.spawn("post", at(3, 0));
        var walled = scene.spawn("post", at(-3, 0));
        scene.fill("glass", new Cell(-1, 64, -5), new Cell(-1, 70, 5));

        assertThat(ada.attempt(new AttackAction(far.id())).message()).contains("out of reach");
        assertThat(ada.attempt(new AttackAction(walled.id())).message()).contains("no clear line");
        assertThat(ada.attempt(new AttackAction(near.id()))).isNull();
        scene.runTicks(8);
        assertThat(ada.attempt(new AttackAction(near.id())).message()).contains("cooldown");
        assertThat(ada.attempt(new AttackAction(near.id()))).isNull();
        assertThat(near.health()).isEqualTo(2);
    }

    @Test
    void armorIsTakenOffEveryHitAndHealingStopsAtTheMaximum() {
        var post = scene.spawn("post", at(1, 0));
        scene.host(new SetStatsCommand(post.id(), new StatOverrides(null, null, null, 3, null, null, null)));

        scene.batch(new DamageCommand(post.id(), 5, 0), new DamageCommand(post.id(), 2, 0));
        assertThat(post.health()).isEqualTo(8);

        scene.host(new DamageCommand(post.id(), Integer.MIN_VALUE, 0));
        assertThat(post.health()).isEqualTo(10);
    }

    @Test
    void aBlowIsAnsweredAfterTheSaveIfItKillsOrHurtsASavedCreature() {
        long passing = scene.spawn("post", at(1, 0)).id();
        long saved = scene.host(new SpawnCommand("meadow", "post", "", 0, at(1, 0), true, false, 0))
                .id();

        var waits = Stream.of(passing, saved, passing, passing)
                .map(id -> scene.runSeconds(1)
                        .await(scene.post(ada.onlinePlayer().session(), new AttackAction(id)))
                        .awaitsSave());

        assertThat(waits).containsExactly(false, true, false, true);
    }

    @Test
    void playersCannotHurtEachOtherWithoutPvp() {
        assertThat(ada.attempt(new AttackAction(scene.join("bob").id())).message())
                .contains("pvp");
    }

    @Test
    void aDeathLeavesACorpseAndADropThatOnePlayerGets() {
        var bob = scene.join("bob");
        var boar = scene.spawn("boar", at(1, 0));
        scene.kill(boar);
        var meat = scene.systems().entities().near(at(1, 0), 1, EntityKind.DROP).get(0);
        assertThat(boar.activity()).isEqualTo("dead");

        bob.send(new PickUpAction(meat.id()));
        assertThat(ada.attempt(new PickUpAction(meat.id())).code()).isEqualTo(Refusal.Code.NOT_FOUND);

        assertThat(bob.items()).isEqualTo(Map.of("meat", 1));
        assertThat(scene.runSeconds(5).entity(boar.id())).isNull();
    }

    @Test
    void aHurtBoarRunsAway() {
        var boar = scene.spawn("boar", at(2, 0));

        ada.attempt(new AttackAction(boar.id()));
        scene.runSeconds(4);

        assertThat(boar.activity()).isEqualTo("flee");
        assertThat(scene.feetOf(boar).cellX()).isGreaterThanOrEqualTo(9);
    }

    @Test
    void aHunterComesRoundAWallAndItsVictimRevivesAtTheStart() {
        ada.teleport(at(100, 0));
        scene.fill("stone", new Cell(104, 64, -4), new Cell(104, 67, 4)).spawn("ghoul", at(108, 0));

        scene.runUntil(20, () -> !ada.body().isAlive());
        assertThat(ada.attempt(new TravelAction("meadow")).message()).contains("dead");
        scene.runSeconds(3);

        assertThat(List.of(
                        ada.feet(),
                        ada.body().health(),
                        ada.onlinePlayer().warp().cause()))
                .containsExactly(at(0, 0), 20, Warp.Cause.REVIVED);
    }

    @Test
    void creaturesAndDropsFallWhenTheirFloorGoes() {
        var fallers = List.of(scene.spawn("post", at(5, 5)), scene.drop("bone", at(6, 5)));

        scene.runTicks(5).fill("air", new Cell(4, 58, 4), new Cell(7, 63, 6)).runSeconds(2);

        assertThat(fallers).extracting(entity -> scene.feetOf(entity).cellY()).containsOnly(58);
    }

    @Test
    void playersBuildOnlyWhereTheWorldAllowsItAndWithinReach() {
        assertThat(ada.attempt(new SetBlockAction(new Cell(1, 64, 0), "stone")).message())
                .contains("may not build");

        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW.replace("day_length: 0", "players: {build: true}"))));

        assertThat(ada.attempt(new SetBlockAction(new Cell(9, 64, 0), "stone")).message())
                .contains("out of reach");
        assertThat(ada.attempt(new SetBlockAction(new Cell(0, 65, 0), "stone")).message())
                .contains("standing");
        assertThat(ada.attempt(new SetBlockAction(new Cell(1, 64, 0), "stone"))).isNull();
        assertThat(scene.events(BlockEdit.class))
                .containsExactly(new BlockEdit(ada.id(), new Cell(1, 64, 0), "air", "stone"));
    }

    @Test
    void aSleeperThatFallsIntoASubscribedRegionWakes() {
        scene.runTicks(1).host(new SpawnCommand("meadow", "ghoul", "", 0, Position.floorOf(5, 250, 0), true, false, 0));

        scene.runSeconds(10);

        assertThat(scene.events(Hit.class)).anyMatch(hit -> hit.victim().id() == ada.id());
    }

    @Test
    void aBoarThatIsHurtAndKilledOnOneTickShowsAsDead() {
        var bob = scene.join("bob");
        var boar = scene.spawn("boar", at(1, 0));
        scene.host(new SetStatsCommand(bob.id(), new StatOverrides(null, null, 1000, null, null, null, null)));

        ada.send(new AttackAction(boar.id()));
        bob.send(new AttackAction(boar.id()));
        scene.runTicks(1);

        assertThat(scene.events(Hit.class)).extracting(Hit::fatal).containsExactly(false, true);
        assertThat(boar.activity()).isEqualTo("dead");
    }

    @Test
    void aCreatureThatWasSavedWhileFleeingOrAttackingIsIdleAfterARestart() {
        long boar = scene.host(new SpawnCommand("meadow", "boar", "", 0, at(9, 0), true, false, 0))
                .id();
        long ghoul = scene.host(new SpawnCommand("meadow", "ghoul", "", 0, at(1, 0), true, false, 0))
                .id();
        scene.host(new DamageCommand(boar, 1, 0));
        var ids = List.of(boar, ghoul);
        assertThat(ids).map(id -> scene.entity(id).activity()).containsExactly("flee", "attack");

        scene.restart();

        assertThat(ids).map(id -> scene.entity(id).activity()).containsOnly("idle");
    }

    @Test
    void joiningAgainDoesNotEndCombat() {
        scene.host(new DamageCommand(ada.id(), 1, 0));
        ada.leave();

        var back = scene.join("ada");

        assertThat(back.attempt(new TravelAction("meadow")).message()).contains("10 s of combat");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHuntingPetSparesItsOwnerAndWithoutPvpEveryPlayer(boolean pvp) {
        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, "world: {players: {pvp: " + pvp + "}}")));
        var bob = scene.join("bob").teleport(at(5, 0));

        scene.host(new SpawnCommand("meadow", "ghoul", "", 0, at(1, 0), false, false, ada.id()));
        scene.runSeconds(3);

        assertThat(ada.body().health()).isEqualTo(20);
        assertThat(bob.body().health() < 20).isEqualTo(pvp);
    }

    @Test
    void rejoiningDoesNotEndAPetsCooldown() {
        var pet = scene.entity(scene.host(new SpawnCommand("meadow", "post", "", 0, at(1, 0), true, false, ada.id()))
                .id());
        var post = scene.spawn("post", at(2, 0));
        scene.systems().combat().attack(pet, post);
        scene.runTicks(1);

        ada.leave();
        scene.runTicks(1).join("ada");

        assertThat(scene.systems().combat().isReady(scene.entity(pet.id()))).isFalse();
    }

    @Test
    void rejoiningDoesNotEndACooldown() {
        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, "world: {players: {attack_cooldown: 5s}}")));
        var strike = new AttackAction(scene.spawn("post", at(2, 0)).id());
        assertThat(ada.attempt(strike)).isNull();

        ada.leave();
        var again = scene.runTicks(1).join("ada");

        assertThat(again.attempt(strike).message()).contains("cooldown");
        scene.runSeconds(5);
        assertThat(again.attempt(strike)).isNull();
    }

    @Test
    void changingSpaceDoesNotEndACooldown() {
        var two = Scene.of(
                Scene.MEADOW.replace("spaces:\n", "spaces:\n  heath: {terrain: {flat: {height: 64, ground: grass}}}\n"),
                "world: {players: {attack_cooldown: 5s}}");
        var bob = two.join("bob");
        assertThat(bob.attempt(new AttackAction(two.spawn("post", at(2, 0)).id())))
                .isNull();

        two.host(new TeleportCommand(bob.id(), "heath", at(0, 0)));
        var strike = new AttackAction(
                two.host(SpawnCommand.creature("heath", "post", at(2, 0))).id());

        assertThat(bob.attempt(strike).message()).contains("cooldown");
        two.runSeconds(5);
        assertThat(bob.attempt(strike)).isNull();
    }
}
