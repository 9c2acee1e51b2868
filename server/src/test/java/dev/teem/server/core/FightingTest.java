package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.MoveOrderEnded;
import dev.teem.server.core.behavior.threat.ThreatTable;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerToAttackCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Home;
import dev.teem.server.core.reservation.ClaimLost;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Stories of how creatures pick a target, close in on it, stand round it and evade. */
class FightingTest {
    private static final String CONTENT = """
            world: {players: {health: 5000}}
            factions:
              wolves: {hostile: [deer, players]}
              deer: {}
              town: {friendly: [players]}
            behaviors:
              hunter: [{do: attack}, {do: idle}]
              touchy: [{do: attack, targets: attackers}, {do: idle}]
              archer: [{do: attack, keep_away: 8}, {do: idle}]
            archetypes:
              wolf: {faction: wolves, behavior: hunter, speed: 4, health: 100}
              bear: {faction: wolves, behavior: hunter, speed: 4, size: {width: 2, height: 2}}
              rat: {faction: wolves, behavior: hunter, speed: 4, size: {width: 0.4, height: 0.4}}
              deer: {faction: deer, behavior: still, health: 3}
              bull: {behavior: touchy, speed: 4, health: 1000}
              mule: {behavior: touchy, speed: 4, health: 1000, evades: false}
              archer: {faction: wolves, behavior: archer, speed: 4, reach: 15, size: {width: 0.6, height: 1.8}}
              guard: {faction: town, behavior: touchy, speed: 4, health: 100}
              villager: {faction: town, behavior: still, health: 100, assist: 10}
              carp: {faction: deer, behavior: still, moves: swim, health: 1000}
              pike: {faction: wolves, behavior: hunter, moves: swim, speed: 4}
              hawk: {faction: wolves, behavior: hunter, moves: fly, speed: 4}
              dummy: {behavior: still, health: 5000}
            """;

    private final Scene scene = Scene.meadow(CONTENT);
    private final ScenePlayer ada = scene.join("ada").subscribe(1);

    private List<Hit> hitsBy(Entity attacker) {
        return scene.events(Hit.class).stream()
                .filter(hit -> hit.attacker() == attacker.id())
                .toList();
    }

    private Entity lastVictimOf(Entity attacker) {
        var hits = hitsBy(attacker);
        return hits.get(hits.size() - 1).victim();
    }

    private void hurt(Entity victim, int amount, Entity attacker) {
        scene.host(new DamageCommand(victim.id(), amount, attacker.id()));
    }

    private void putAdaOnAPost(int height) {
        ada.teleport(at(0, 3));
        scene.fill("stone", new Cell(0, 64, 0), new Cell(0, 63 + height, 0));
        ada.teleport(Position.floorOf(0, 64 + height, 0));
    }

    private void assertStandingApart(List<Entity> creatures) {
        for (var one : creatures) {
            assertThat(one.arrivalTick()).as("%s stands", one).isLessThanOrEqualTo(scene.now());
            for (var other : creatures.subList(0, creatures.indexOf(one))) {
                assertThat(scene.feetOf(one).distance(scene.feetOf(other)))
                        .as("between %s and %s", one, other)
                        .isGreaterThanOrEqualTo(
                                (one.size().widthInBlocks() + other.size().widthInBlocks()) / 2);
            }
        }
    }

    @Test
    void aWolfKillsTheNearerDeerAndThenTurnsOnThePlayer() {
        var deer = scene.spawn("deer", at(14, 0));
        var wolf = scene.spawn("wolf", at(10, 0));

        scene.runSeconds(10);

        assertThat(hitsBy(wolf).subList(0, 4)).map(Hit::victim).containsExactly(deer, deer, deer, ada.body());
    }

    @Test
    void blowsComeExactlyOnceACooldown() {
        var wolf = scene.spawn("wolf", at(1, 0));
        scene.runUntil(1, () -> !hitsBy(wolf).isEmpty()).runSeconds(10);

        assertThat(hitsBy(wolf)).hasSize(11);
    }

    @Test
    void aCreatureThatOnlyFightsBackChangesTargetAtATenthMoreThreat() {
        var first = scene.spawn("dummy", at(10, 1));
        var second = scene.spawn("dummy", at(10, -1));
        var bull = scene.spawn("bull", at(10, 0));
        scene.runSeconds(2);
        assertThat(hitsBy(bull)).isEmpty();

        hurt(bull, 100, first);
        hurt(bull, 109, second);
        scene.runSeconds(3);
        assertThat(hitsBy(bull)).isNotEmpty().map(Hit::victim).containsOnly(first);

        hurt(bull, 1, second);
        scene.runSeconds(2);
        assertThat(lastVictimOf(bull)).isEqualTo(second);

        scene.kill(second).runSeconds(2);
        assertThat(lastVictimOf(bull)).isEqualTo(first);
    }

    @Test
    void threatEndsAfterTenQuietSecondsBeyondTheSenses() {
        var mule = scene.spawn("mule", at(5, 0));
        hurt(mule, 1, ada.body());
        ada.teleport(at(-120, 0));

        scene.runSeconds(9);
        assertThat(mule.arrivalTick()).isGreaterThan(scene.now());
        scene.runSeconds(2.1);
        assertThat(mule.arrivalTick()).isLessThanOrEqualTo(scene.now());
    }

    @Test
    void aRevivedPlayerHasNoThreat() {
        var bull = scene.spawn("bull", at(5, 0));
        hurt(bull, 1, ada.body());

        scene.kill(ada.body()).runSeconds(12);

        assertThat(ada.body().isAlive()).isTrue();
        assertThat(hitsBy(bull)).isEmpty();
    }

    @Test
    void aFullThreatTableKeepsTheWorstAttacker() {
        var worst = scene.spawn("dummy", at(10, 1));
        var bull = scene.spawn("bull", at(10, 0));
        hurt(bull, 50, worst);
        for (int i = 0; i < 2 * ThreatTable.MAX_ENTRIES; i++) {
            hurt(bull, 1, scene.spawn("dummy", at(12, 0)));
        }

        assertThat(scene.systems().threats().describe(bull).split(", "))
                .hasSize(ThreatTable.MAX_ENTRIES)
                .startsWith(worst + ": 50");
    }

    @Test
    void guardsWithinAVillagersAssistDefendIt() {
        var villager = scene.spawn("villager", at(30, 0));
        var near = scene.spawn("guard", at(38, 0));
        var far = scene.spawn("guard", at(30, 12));
        var thief = scene.spawn("dummy", at(29, 0));

        hurt(villager, 1, thief);
        scene.runSeconds(5);

        assertThat(lastVictimOf(near)).isEqualTo(thief);
        assertThat(hitsBy(far)).isEmpty();
    }

    @Test
    void anArcherShootsFromAfarAndBacksOff() {
        var archer = scene.spawn("archer", at(12, 0));
        scene.runSeconds(2);
        assertThat(hitsBy(archer)).isNotEmpty();
        assertThat(scene.feetOf(archer)).isEqualTo(at(12, 0));

        ada.teleport(at(9, 0));
        scene.runSeconds(4);
        assertThat(scene.feetOf(archer).distance(ada.feet())).isBetween(8.0, 10.0);
    }

    @Test
    void anArcherWalksRoundGlassForAClearLine() {
        scene.fill("glass", new Cell(6, 64, -3), new Cell(6, 68, 3));
        var archer = scene.spawn("archer", at(12, 0));

        scene.runUntil(6, () -> !hitsBy(archer).isEmpty());

        assertThat(Math.abs(scene.feetOf(archer).cellZ())).isGreaterThanOrEqualTo(3);
    }

    @Test
    void huntersTakeSeparatePlacesAndThoseThatWaitMoveUp() {
        var wolves = new ArrayList<Entity>();
        for (int i = 0; i < 12; i++) {
            wolves.add(scene.spawn("wolf", at(10, 0)));
        }
        scene.runSeconds(8);

        assertStandingApart(wolves);
        var reservations = scene.systems().reservations();
        assertThat(reservations.all()).hasSize(12).allMatch(claim -> claim.key().target() == ada.id());
        var waiting = wolves.stream()
                .filter(wolf -> !wolf.activity().equals("attack"))
                .toList();
        assertThat(waiting)
                .hasSizeBetween(1, 6)
                .allMatch(wolf -> scene.feetOf(wolf).isWithin(4.5, ada.feet()));

        wolves.stream().filter(wolf -> !waiting.contains(wolf)).forEach(scene::kill);
        scene.runSeconds(4);
        assertThat(waiting).map(Entity::activity).containsOnly("attack");

        ada.leave();
        scene.runSeconds(2);
        assertThat(reservations.all()).isEmpty();
        assertThat(scene.events(ClaimLost.class)).isEmpty();
        assertThat(waiting).allMatch(wolf -> reservations.traceOf(wolf.id()) == null);
    }

    @Test
    void huntersOfMixedWidthsRoundTwoPlayersStandApart() {
        scene.join("bob").teleport(at(2, 0));
        var hunters = new ArrayList<Entity>();
        for (int i = 0; i < 18; i++) {
            hunters.add(scene.spawn(List.of("wolf", "bear", "rat").get(i % 3), at(1, i % 2 == 0 ? 9 : -9)));
        }

        scene.runSeconds(10);

        assertStandingApart(hunters);
    }

    @Test
    void aPlayerOnALowPostIsWalkedUpToAndStruck() {
        putAdaOnAPost(2);
        var ghoul = scene.spawn("ghoul", at(8, 0));
        var wolf = scene.spawn("wolf", at(-8, 0));

        scene.runSeconds(5);

        assertThat(hitsBy(ghoul)).isNotEmpty();
        assertThat(hitsBy(wolf)).isNotEmpty();
    }

    @Test
    void huntersBelowATowerStandApart() {
        putAdaOnAPost(6);
        var ghouls = IntStream.range(0, 8)
                .mapToObj(i -> scene.spawn("ghoul", at(8, 0)))
                .toList();

        scene.runSeconds(3.8);

        assertStandingApart(ghouls);
        assertThat(ghouls).allMatch(ghoul -> scene.feetOf(ghoul).groundDistance(ada.feet()) < 4);
    }

    @Test
    void aCreatureStruckFromATowerEvadesFiveSecondsAfterTheFirstBlow() {
        putAdaOnAPost(6);
        var bull = scene.spawn("bull", at(8, 0));
        var mule = scene.spawn("mule", at(-8, 0));
        hurt(mule, 10, ada.body());
        hurt(bull, 10, ada.body());
        long firstBlow = bull.lastCombatTick();
        scene.runSeconds(3);
        hurt(bull, 10, ada.body());

        scene.runUntil(3, () -> bull.activity().equals("evade"));
        long began = scene.now();
        assertThat(began - firstBlow).isBetween(100L, 101L);
        assertThat(bull.health()).isEqualTo(1000);
        assertThat(scene.systems().combat().isImmune(bull)).isTrue();
        hurt(bull, 7, ada.body());
        assertThat(bull.health()).isEqualTo(993);

        scene.runUntil(5, () -> !bull.activity().equals("evade"));
        assertThat(scene.now() - began).isGreaterThanOrEqualTo(40);
        assertThat(scene.feetOf(bull).groundDistance(ada.feet())).isGreaterThan(6);
        assertThat(scene.systems().combat().isImmune(bull)).isFalse();
        assertThat(scene.systems().threats().describe(bull)).isEmpty();
        assertThat(mule.health()).isEqualTo(990);
    }

    @Test
    void aCreatureStruckFromBeyondItsLeashGoesHome() {
        var bull = scene.spawn("bull", at(40, 0));
        bull.setHome(new Home(new Cell(40, 64, 0), 12));

        hurt(bull, 10, ada.body());
        scene.runSeconds(4.5);
        assertThat(scene.feetOf(bull).distance(at(40, 0))).isBetween(10.0, 12.0);
        scene.runUntil(1, () -> bull.activity().equals("evade"));
        scene.runUntil(5, () -> !bull.activity().equals("evade"));

        assertThat(scene.feetOf(bull).distance(at(40, 0))).isLessThanOrEqualTo(1);
        assertThat(bull.health()).isEqualTo(1000);
    }

    @Test
    void aCreatureStruckFromAPondEvades() {
        scene.fill("water", new Cell(-5, 63, -5), new Cell(5, 63, 5));
        var bull = scene.spawn("bull", at(10, 0));

        hurt(bull, 10, ada.body());
        scene.runUntil(5.2, () -> bull.activity().equals("evade"));

        assertThat(scene.world().services().evadeCount().total()).isOne();
    }

    @Test
    void fliersAndSwimmersSurroundATargetInTheirElement() {
        scene.fill("pond", new Cell(20, 58, -10), new Cell(44, 63, 10));
        var carp = scene.spawn("carp", Position.floorOf(30, 60, 0));
        var hunters = new ArrayList<Entity>();
        for (int i = 0; i < 4; i++) {
            hunters.add(scene.spawn("pike", Position.floorOf(38, 60, 0)));
            hunters.add(scene.spawn("hawk", Position.floorOf(-8, 70, 0)));
        }

        scene.runSeconds(8);

        assertStandingApart(hunters);
        assertThat(hunters)
                .allMatch(hunter -> lastVictimOf(hunter) == (hunter.type().equals("pike") ? carp : ada.body()));
    }

    @Test
    void anAttackPlaceIsNotAClaimThatPreventsDespawning() {
        var wolf = scene.spawn("wolf", at(1, 0));
        scene.runSeconds(1);

        assertThat(scene.systems().reservations().heldBy(wolf.id())).hasSize(1);
        assertThat(scene.systems().reservations().holdsAny(wolf.id())).isFalse();
    }

    @Test
    void aLongChaseOverOpenGroundIsNoReasonToEvade() {
        var bull = scene.spawn("bull", at(36, 0));

        hurt(bull, 10, ada.body());
        scene.runUntil(12, () -> !hitsBy(bull).isEmpty());

        assertThat(bull.health()).isEqualTo(990);
    }

    @Test
    void aSteeredCreatureKillsAFriendAndThenResumesItsOwnBehavior() {
        var friend = scene.spawn("deer", at(30, 0));
        var deer = scene.spawn("deer", at(22, 0));

        scene.host(new SteerToAttackCommand(deer.id(), friend.id()));
        scene.runUntil(10, () -> !deer.isSteered());

        assertThat(friend.isAlive()).isFalse();
        assertThat(scene.events(MoveOrderEnded.class)).containsExactly(new MoveOrderEnded(deer.id(), true));
        assertThat(deer.activity()).isEqualTo("idle");
    }

    @Test
    void anOrderToAttackWhatCannotBeAttackedIsRefusedWithTheReason() {
        long deer = scene.spawn("deer", at(22, 0)).id();
        var corpse = scene.spawn("dummy", at(24, 0));
        scene.kill(corpse);
        long drop = scene.drop("meat", at(26, 0)).id();
        long pet = scene.host(new SpawnCommand("meadow", "deer", "", 0, at(1, 0), false, false, ada.id()))
                .id();

        assertThat(scene.refusalOf(new SteerToAttackCommand(deer, deer)).message())
                .contains("another entity");
        assertThat(scene.refusalOf(new SteerToAttackCommand(deer, corpse.id())).message())
                .contains("dead");
        assertThat(scene.refusalOf(new SteerToAttackCommand(deer, drop)).message())
                .contains("is a drop");
        assertThat(scene.refusalOf(new SteerToAttackCommand(deer, 987_654)).message())
                .contains("987654");
        assertThat(scene.refusalOf(new SteerToAttackCommand(deer, 0)).message()).contains(" 0");
        assertThat(scene.refusalOf(new SteerToAttackCommand(pet, ada.id())).message())
                .contains("spares its owner");
    }
}
