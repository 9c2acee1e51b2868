package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.Entity;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stories of a creature, the "subject", whose list of goals each test defines. */
class GoalListsTest {
    private static final String PATROL = "{do: patrol, route: [[0, 0, 0], [10, 0, 0], [10, 0, 10]], pause: 2s}";

    private static String content(String goals) {
        return """
                factions:
                  deer: {}
                  wolves: {hostile: [deer]}
                behaviors:
                  tested: [%s]
                archetypes:
                  subject: {category: animal, faction: deer, behavior: tested, tamed_behavior: tested,
                            health: 100, speed: 5, senses: 12}
                  wolf: {faction: wolves, behavior: still}
                """.formatted(goals);
    }

    private static Scene watchedScene(String goals) {
        var scene = Scene.meadow(content(goals));
        scene.join("watcher").subscribe(2).teleport(at(-20, -20));
        return scene;
    }

    private static Entity spawnSaved(Scene scene, Position at, long owner) {
        return scene.entity(scene.host(new SpawnCommand("meadow", "subject", "", 0, at, true, false, owner))
                .id());
    }

    private static String goalOf(Scene scene, Entity creature) {
        return String.valueOf(scene.space().view().runningGoalOf(creature));
    }

    private static void awaitArrival(Scene scene, Entity creature, Position at, double seconds) {
        scene.runUntil(seconds, () -> scene.feetOf(creature).isWithin(0.6, at));
    }

    @Test
    void aCreatureFleesOnlyOnceItsHealthIsLow() {
        var scene = watchedScene("{do: flee, when: {health: {max: 0.25}}}, {do: idle}");
        var subject = scene.spawn("subject", at(0, 0));

        scene.host(new DamageCommand(subject.id(), 50, 0));
        assertThat(scene.runSeconds(2).feetOf(subject)).isEqualTo(at(0, 0));

        scene.host(new DamageCommand(subject.id(), 30, 0));
        assertThat(scene.runSeconds(2).feetOf(subject).distance(at(0, 0))).isGreaterThan(5);
        assertThat(goalOf(scene.runSeconds(8), subject)).isEqualTo("idle");
    }

    @Test
    void aConditionIsTestedAgainWithoutAnEvent() {
        var scene = watchedScene("{do: idle, when: {in_combat: true}}, {do: wander}");
        var subject = scene.spawn("subject", at(0, 0));
        assertThat(goalOf(scene.runSeconds(1), subject)).isEqualTo("wander");

        scene.host(
                new DamageCommand(subject.id(), 1, scene.spawn("post", at(1, 1)).id()));

        assertThat(goalOf(scene.runSeconds(1), subject)).isEqualTo("idle");
        assertThat(goalOf(scene.runSeconds(15), subject)).isEqualTo("wander");
    }

    @Test
    void aListWithNoConditionSetsNoTimer() {
        var scene = watchedScene("{do: flee}, {do: follow}, {do: idle}");
        scene.spawn("subject", at(0, 0));

        assertThat(scene.runSeconds(2).systems().behaviorSystem().wakeTimers()).isZero();
    }

    @Test
    void anInterruptedGoalLetsGoOfItsClaim() {
        var scene = Scene.meadow(content("{do: flee}, {do: fetch}"));
        var ada = scene.join("ada").subscribe(1);
        var pet = spawnSaved(scene, at(1, 0), ada.id());
        scene.drop("bone", at(11, 0));
        scene.runUntil(5, () -> !scene.space().view().claimsHeldBy(pet.id()).isEmpty());

        scene.host(new DamageCommand(pet.id(), 1, 0));

        assertThat(scene.runTicks(3).space().view().claimsHeldBy(pet.id())).isEmpty();
        assertThat(pet.activity()).isEqualTo("flee");
    }

    @Test
    void aReloadAppliesAnEditedListToTheLiving() {
        var scene = watchedScene("{do: idle}");
        var subject = scene.spawn("subject", at(0, 0));
        scene.runSeconds(1);

        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, content(PATROL))));

        awaitArrival(scene, subject, at(10, 10), 12);
        assertThat(goalOf(scene, subject)).isEqualTo("patrol");
    }

    @Test
    void aPatrolPausesAndResumesItsLoopAfterAnInterruption() {
        var scene = watchedScene("{do: flee, lasts: 1s}, " + PATROL);
        var subject = scene.spawn("subject", at(3, 3));
        awaitArrival(scene, subject, at(13, 3), 8);
        assertThat(scene.runSeconds(1.5).feetOf(subject).distance(at(13, 3))).isLessThan(0.6);
        scene.runSeconds(1.5);

        scene.host(new DamageCommand(
                subject.id(), 1, scene.spawn("post", at(13, 15)).id()));
        scene.runTicks(2).runUntil(6, () -> goalOf(scene, subject).equals("patrol"));

        assertThat(scene.space().view().goalsOf(subject).running()).contains("point 3 of 3");
        awaitArrival(scene, subject, at(13, 13), 8);
        awaitArrival(scene, subject, at(3, 3), 8);
    }

    @Test
    void aPatrolKeepsItsPlaceThroughARestart() {
        var scene = watchedScene(PATROL);
        var subject = spawnSaved(scene, at(3, 3), 0);
        awaitArrival(scene, subject, at(13, 13), 14);

        scene.restart().join("ada").subscribe(2);

        awaitArrival(scene, scene.entity(subject.id()), at(3, 3), 14);
        awaitArrival(scene, scene.entity(subject.id()), at(13, 3), 8);
    }

    @Test
    void aPatrolSkipsAPointThatItCannotReach() {
        var scene = watchedScene(PATROL);
        scene.fill("stone", new Cell(9, 64, -1), new Cell(11, 70, 1));
        var subject = scene.spawn("subject", at(0, 0));

        awaitArrival(scene, subject, at(10, 10), 20);

        assertThat(goalOf(scene, subject)).isEqualTo("patrol");
    }

    @Test
    void aGrazerRunsFromAPredatorAndFromNothingElse() {
        var scene = watchedScene("{do: flee, from: predators}, {do: idle}");
        var subject = scene.spawn("subject", at(0, 0));
        scene.host(
                new DamageCommand(subject.id(), 1, scene.spawn("post", at(2, 0)).id()));
        assertThat(scene.runSeconds(3).feetOf(subject)).isEqualTo(at(0, 0));

        scene.spawn("wolf", at(-5, 0));

        assertThat(scene.runSeconds(4).feetOf(subject).cellX()).isGreaterThan(10);
    }

    @Test
    void aShyCreatureRunsFromPlayersButNotFromItsOwner() {
        var scene = Scene.meadow(content("{do: flee, from: players}, {do: idle}"));
        var ada = scene.join("ada").subscribe(2);
        var wild = scene.spawn("subject", at(4, 0));
        var pet = spawnSaved(scene, at(0, 4), ada.id());

        scene.runSeconds(4);

        assertThat(scene.feetOf(wild).distance(ada.feet())).isGreaterThan(12);
        assertThat(scene.feetOf(pet)).isEqualTo(at(0, 4));
    }

    @Test
    void aFleeingCreatureFindsItsWayOutOfADeadEnd() {
        var scene = watchedScene("{do: flee}, {do: idle}");
        scene.fill("stone", new Cell(-2, 64, -2), new Cell(2, 67, 2));
        scene.fill("air", new Cell(-2, 64, 0), new Cell(1, 67, 0));
        var subject = scene.spawn("subject", at(1, 0));

        scene.host(new DamageCommand(
                subject.id(), 1, scene.spawn("post", at(-8, 0)).id()));

        assertThat(scene.runSeconds(5).feetOf(subject).cellX()).isGreaterThan(6);
    }

    @Test
    void aHerdFollowsItsOldestLivingMember() {
        var scene = Scene.meadow(content("{do: follow, within: 4}, {do: idle}"), """
                rules:
                  trio: {archetype: subject, herd: 3}
                spawners:
                  glade: {shape: {region: {extent: [4, 2, 4]}}, rules: [trio], max_alive: 3, catch_up_max: 3, leash: 32}
                placements:
                  glade: {spawner: glade, space: meadow, at: [30, 64, 0]}
                """);
        scene.join("ada").subscribe(2).look(-90);
        scene.runUntil(20, () -> scene.living("subject").size() == 3);
        var herd = scene.living("subject").stream()
                .sorted(Comparator.comparingLong(Entity::id))
                .toList();

        scene.kill(herd.get(0));
        scene.systems().behaviorSystem().steerTo(herd.get(1), at(30, 12), Scene.HOST);
        scene.runSeconds(8);

        assertThat(scene.feetOf(herd.get(2)).distance(at(30, 12))).isLessThanOrEqualTo(4);
    }

    @Test
    void theCountsOfRunningGoalsFollowChangesAndDeaths() {
        var scene = watchedScene("{do: flee}, {do: idle}");
        var subject = scene.spawn("subject", at(0, 0));
        scene.spawn("post", at(3, 0));
        assertThat(scene.runTicks(2).space().view().runningGoalCounts()).isEqualTo(Map.of("idle", 2));

        scene.host(new DamageCommand(subject.id(), 1, 0));
        assertThat(scene.runTicks(2).space().view().runningGoalCounts()).isEqualTo(Map.of("idle", 1, "flee", 1));

        assertThat(scene.kill(subject).space().view().runningGoalCounts()).isEqualTo(Map.of("idle", 1));
    }

    @Test
    void aFishWandersAndFleesWithoutLeavingItsPond() {
        var scene = Scene.meadow("archetypes: {trout: {moves: swim, behavior: flee, health: 50, rest: 1s}}");
        scene.join("ada").subscribe(1);
        scene.fill("pond", new Cell(4, 59, -5), new Cell(14, 63, 5));
        var trout = scene.spawn("trout", Position.floorOf(9, 61, 0));
        var visited = new HashSet<Cell>();
        scene.onTick(output -> visited.add(scene.feetOf(trout).cell()));

        scene.runSeconds(30).host(new DamageCommand(trout.id(), 1, 0));
        scene.runSeconds(10);

        assertThat(visited).hasSizeGreaterThan(10).allSatisfy(cell -> {
            assertThat(cell.x()).isBetween(4, 14);
            assertThat(cell.y()).isBetween(59, 63);
            assertThat(cell.z()).isBetween(-5, 5);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"{do: follow}, {do: idle}", "{do: fetch}"})
    void aPetWithNoWayToItsOwnerIsPutBesideThemAfterFiveSeconds(String goals) {
        var scene = Scene.meadow(content(goals));
        var ada = scene.join("ada").subscribe(1);
        scene.fill("stone", new Cell(4, 64, -1), new Cell(6, 73, 1));
        ada.teleport(Position.floorOf(5, 74, 0));

        var pet = spawnSaved(scene, at(1, 0), ada.id());

        assertThat(scene.runSeconds(4).feetOf(pet).cell().y()).isEqualTo(64);
        assertThat(scene.runSeconds(2.5).feetOf(pet).distance(ada.feet())).isLessThan(2);
    }

    @Test
    void aPatrolFollowsGroundThatRisesAndFalls() {
        var scene = watchedScene(PATROL);
        scene.fill("stone", new Cell(8, 64, -2), new Cell(12, 64, 2));
        scene.fill("stone", new Cell(9, 65, -1), new Cell(11, 65, 1));
        scene.fill("air", new Cell(8, 63, 8), new Cell(12, 63, 12));
        var subject = scene.spawn("subject", at(0, 0));

        awaitArrival(scene, subject, Position.floorOf(10, 66, 0), 8);
        awaitArrival(scene, subject, Position.floorOf(10, 63, 10), 8);
        awaitArrival(scene, subject, at(0, 0), 8);
    }

    @Test
    void aRootedPatrolKeepsItsPlaceInTheLoop() {
        var scene = Scene.meadow(content(PATROL), "effects: {root: {lasts: 1s, multiply: {speed: 0}}}");
        scene.join("watcher").subscribe(2);
        var subject = scene.spawn("subject", at(0, 0));
        awaitArrival(scene, subject, at(4, 0), 8);

        scene.host(new ApplyEffectCommand(subject.id(), "root", 0, 0));

        awaitArrival(scene, subject, at(10, 0), 4);
    }

    @Test
    void aConditionOnTerrainIsMeasuredWhereTheCreatureStands() {
        var scene =
                watchedScene("{do: idle, when: {ground: stone, sky: false}}, {do: wander, when: {light: {min: 15}}}");
        var subject = scene.spawn("subject", at(0, 0));
        assertThat(goalOf(scene.runSeconds(2), subject)).isEqualTo("wander");

        scene.fill("stone", new Cell(-30, 70, -30), new Cell(30, 70, 30)).runSeconds(2);
        assertThat(scene.space().view().runningGoalOf(subject)).isNull();

        scene.fill("stone", new Cell(-30, 63, -30), new Cell(30, 63, 30));
        assertThat(goalOf(scene.runSeconds(2), subject)).isEqualTo("idle");
    }
}
