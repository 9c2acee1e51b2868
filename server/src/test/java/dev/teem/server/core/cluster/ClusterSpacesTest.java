package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.ViewAction;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.VanishCause;
import dev.teem.server.core.flag.SavedFlag;
import dev.teem.server.core.ownership.ClusterInput;
import dev.teem.server.core.ownership.OwnerChange;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.ownership.UnitMessages;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.space.SpaceRecords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterSpacesTest {
    static final String SPACES = """
            spaces:
              glade: {terrain: {flat: {height: 64, ground: grass}}, public: true}
              cave: {terrain: {flat: {height: 64, ground: stone}}, template: true, public: true}
            """;

    private final ClusterScene cluster =
            ClusterScene.meadow(3, SPACES).place("meadow", 1).place("glade", 2).place("lair", 3);

    static long spawnSaved(ClusterNode node, String space) {
        return node.host(new SpawnCommand(space, "post", "", 0, Scene.at(0, 0), true, false, 0))
                .id();
    }

    @Test
    void eachNamedSpaceRunsOnTheNodeThatWasChosenForIt() {
        cluster.awaitNamedSpaces().runSeconds(20);

        assertThat(cluster.database().owners())
                .containsEntry(Unit.space("meadow"), 1L)
                .containsEntry(Unit.space("glade"), 2L);
        assertThat(cluster.nodeOf("glade").id()).isEqualTo(2);
        assertThat(cluster.node(3).world().spaces().loaded()).isEmpty();
    }

    @Test
    void aNodeLearnsWhereASpaceIsThatItDoesNotHave() {
        var spaces = cluster.awaitNamedSpaces().node(3).world().spaces();
        var answers = new ArrayList<Long>();
        cluster.node(3)
                .post("", new Probe(() -> !spaces.requestLoad("glade") && answers.add(spaces.elsewhere("glade"))));

        cluster.runTicks(5);

        assertThat(answers).contains(2L).isSubsetOf(Ownership.NO_NODE, 2L);
    }

    /** A command that waits for as long as a check, which runs inside the tick, returns true. */
    private record Probe(BooleanSupplier waits) implements Command {
        @Override
        public boolean prepare(CommandContext context) {
            return !waits.getAsBoolean();
        }

        @Override
        public PendingResult run(CommandContext context) {
            return Result.DONE;
        }
    }

    @Test
    void theSpaceOfACrashedNodeComesBackWithItsSavedCreatures() {
        long post = spawnSaved(cluster.awaitNamedSpaces().node(2), "glade");

        cluster.node(2).crash();
        cluster.runUntil(12, () -> cluster.entity(post) != null);

        assertThat(cluster.nodeOf("glade").id()).isIn(1L, 3L);
    }

    @Test
    void aNodeThatWakesAfterItWasFencedSavesNothingAndAcknowledgesNothing() {
        var sleeper = cluster.awaitNamedSpaces().node(2);
        spawnSaved(sleeper, "glade");
        sleeper.freeze();
        cluster.runUntil(12, () -> cluster.nodeOf("glade") != null && cluster.nodeOf("glade") != sleeper);

        int request = sleeper.post("", new SpawnCommand("glade", "post", "", 0, Scene.at(0, 0), true, false, 0));
        sleeper.heal();
        cluster.runSeconds(1);

        assertThat(sleeper.state()).isEqualTo(ClusterNode.State.FENCED);
        assertThat(sleeper.takeResponse(request)).isNull();
        assertThat(cluster.disk().all(SavedCreature.class)).hasSize(1);
    }

    @Test
    void nobodyIsFencedWhileTheDatabaseIsAwayForAll() {
        cluster.awaitNamedSpaces()
                .failDatabase()
                .runSeconds(30)
                .repairDatabase()
                .runSeconds(2);

        assertThat(cluster.nodes()).hasSize(3);
        assertThat(spawnSaved(cluster.node(2), "glade")).isPositive();
    }

    @Test
    void aNodeThatWasFrozenBrieflySkipsToTheOthersTick() {
        cluster.awaitNamedSpaces().node(2).freeze();
        cluster.runSeconds(2).node(2).heal();
        cluster.runTicks(2);

        assertThat(cluster.node(2).world().tick())
                .isGreaterThanOrEqualTo(cluster.node(1).world().tick() - 1);
    }

    @Test
    void anInstanceIsFreeOnceItHasBeenUnloadedAndAnyNodeCanThenLoadOrDeleteIt() {
        cluster.node(3).host(new CreateSpaceCommand("lair", "cave", 1));
        long post = spawnSaved(cluster.node(3), "lair");

        cluster.runUntil(120, () -> cluster.database().ownerOf(Unit.space("lair")) == Ownership.NO_NODE);
        cluster.place("lair", 1).node(1).host(new ConsoleCommands.LoadSpace("lair"));
        assertThat(cluster.node(1).world().spaces().findEntity(post)).isNotNull();

        cluster.node(1).host(new DeleteSpaceCommand("lair"));
        cluster.runUntil(11, () -> cluster.database().ownerOf(Unit.space("lair")) == Ownership.NO_NODE);
        assertThat(cluster.disk().all(SavedSpace.class)).isEmpty();
    }

    @Test
    void aNodeThatFoundNoSuchSpaceLooksAgainAfterAnotherNodeHasHadTheName() {
        assertThat(cluster.node(3)
                        .refusalOf(new ConsoleCommands.LoadSpace("lair"))
                        .code())
                .isEqualTo(Refusal.Code.NOT_FOUND);
        var first = cluster.node(1);
        var ownership = first.world().services().node().ownership();
        first.batch(
                new Probe(() -> !ownership.demand(Unit.space("lair"), 0)), new CreateSpaceCommand("lair", "cave", 1));

        first.drain();
        cluster.runUntil(1, () -> !first.isRunning());

        cluster.node(3).host(new ConsoleCommands.LoadSpace("lair"));
    }

    @Test
    void aSpaceThatWasCreatedWithoutBeingLoadedIsFree() {
        var world = cluster.awaitNamedSpaces().node(1).world();
        cluster.node(3).refusalOf(new ConsoleCommands.LoadSpace("lair"));

        var saved =
                world.spaces().createUnloaded("lair", world.content().spaces().get("cave"), 1, 77);
        cluster.runTicks(1).node(3).world().spaces().onCreatedElsewhere("lair");
        cluster.node(3).host(new ConsoleCommands.LoadSpace("lair"));

        assertThat(cluster.space("lair").instanceRecord()).isEqualTo(saved);
        assertThat(cluster.nodeOf("lair").id()).isEqualTo(3);
    }

    @Test
    void aNewNodeTakesOverASleepingSpaceButNotOneThatWouldLoseACreature() {
        cluster.awaitNamedSpaces();
        long saved = spawnSaved(cluster.node(1), "meadow");
        cluster.node(2).host(SpawnCommand.creature("glade", "post", Scene.at(0, 0)));

        long added = cluster.addNode().id();
        cluster.place("meadow", added).place("glade", added).runSeconds(90);

        assertThat(cluster.node(added).world().spaces().findEntity(saved)).isNotNull();
        assertThat(cluster.nodeOf("glade").id()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDrainedSpaceIsRestoredAsAfterARestartWithinTwoSeconds(boolean losesNotices) {
        var leaver = cluster.awaitNamedSpaces().node(2);
        long saved = spawnSaved(leaver, "glade");
        long placed = leaver.host(SpawnCommand.creature("glade", "boar", Scene.at(3, 0)))
                .id();
        cluster.slowDatabase(1, 2)
                .loseMessages(message -> losesNotices && message instanceof UnitMessages.UnitTransferred);

        leaver.drain();
        cluster.runUntil(1, () -> cluster.space("glade") == null).runUntil(2, () -> cluster.entity(saved) != null);

        assertThat(cluster.runSeconds(1).entity(placed)).isNull();
        assertThat(cluster.events(EntityStore.Vanished.class))
                .containsExactly(new EntityStore.Vanished(placed, VanishCause.REMOVED));
        assertThat(leaver.state()).isEqualTo(ClusterNode.State.STOPPED);
    }

    @Test
    void aDrainSavesABusySpaceAndItsPlayerInOneCommit() {
        var busy = ClusterScene.meadow(2, """
                        rules: {boars: {archetype: boar}}
                        spawners: {field: {shape: {region: {extent: [8, 2, 8]}}, rules: [boars], max_alive: 3, cadence: 5}}
                        placements: {field: {spawner: field, space: meadow, at: [0, 64, -40]}}
                        """).place("meadow", 1).awaitNamedSpaces();
        var leaver = busy.node(1);
        long session = leaver.connect("ada", "");
        var ada = ((SessionEvent.Welcomed) leaver.awaitSessionEvent(session)).player();
        leaver.post(session, new SubscribeAction(1, 0));
        leaver.post(
                session,
                new ViewAction(
                        1, ada.onlinePlayer().warp().id(), ada.onlinePlayer().feet(), new ViewDirection(0, 0, 0)));
        busy.runUntil(10, () -> busy.space("meadow").view().findSpawner("field").alive() == 3);
        var commits = new ArrayList<Checkpoint>();
        busy.onTick((node, output) -> Stream.ofNullable(output.checkpoint()).forEach(commits::add));

        leaver.drain();
        busy.runUntil(1, () -> busy.nodeOf("meadow") == busy.node(2));

        assertThat(commits)
                .map(commit ->
                        commit.writes().stream().map(DirtyTracker.Write::record).toList())
                .filteredOn(records -> records.contains(new OwnerChange(Unit.space("meadow"), 2)))
                .singleElement()
                .matches(records -> records.stream().anyMatch(SavedPlayer.class::isInstance));
        assertThat(busy.events(EntityStore.Vanished.class))
                .filteredOn(vanished -> vanished.cause() == VanishCause.REMOVED)
                .hasSize(3);
        assertThat(leaver.world().spaces().entityCount()).isZero();
    }

    @Test
    void aSkipEndsInACheckpointOnlyIfItPassesARoutineOne() {
        var alone = ClusterScene.meadow(1).awaitNamedSpaces();
        var node = alone.node(1);
        var checkpoints = new ArrayList<Long>();
        alone.runUntil(10, () -> node.world().tick() == 120).onTick((from, output) -> {
            if (output.checkpoint() != null) {
                checkpoints.add(output.tick());
            }
        });

        for (long tick : List.of(124L, 129L, 133L, 137L)) {
            node.send(new Input.FromCluster(new ClusterInput.TickReached(tick)));
            alone.runTicks(1);
        }

        assertThat(node.world().tick()).isEqualTo(137);
        assertThat(checkpoints).containsExactly(133L);
    }

    @Test
    void aSkippedTickStillBeginsItsPeriod() {
        var clock = new Clock(20, 0, 14);

        clock.advance();
        clock.skipTo(17);
        assertThat(clock.beginsPeriod(16)).isTrue();

        clock.advance();
        assertThat(clock.beginsPeriod(16)).isFalse();
    }

    @Test
    void nodesThatAllDrainAtOnceSaveAndStop() {
        long post = spawnSaved(cluster.awaitNamedSpaces().node(2), "glade");

        cluster.nodes().forEach(ClusterNode::drain);
        cluster.runUntil(1, () -> cluster.nodes().isEmpty()).addNode();

        assertThat(cluster.awaitNamedSpaces().entity(post)).isNotNull();
    }

    @Test
    void nodesLeaseFurtherIdsFromTheDatabaseAndNeverShareOne() {
        cluster.awaitNamedSpaces();
        var ranges = new ArrayList<List<Long>>();
        for (int round = 0; round < 3; round++) {
            for (var node : cluster.nodes()) {
                var ids = node.world().services().ids();
                long first = ids.peek();
                for (int i = 0; i < IdAllocator.LEASE_SIZE * 3 / 4; i++) {
                    ids.next();
                }
                ranges.add(List.of(first, ids.peek()));
            }
            cluster.runTicks(2);
        }

        ranges.sort(Comparator.comparing(range -> range.get(0)));
        assertThat(ranges.stream().flatMap(List::stream).toList()).isSorted().doesNotHaveDuplicates();
        var ids = cluster.node(3).world().services().ids();
        long foreign = cluster.node(1).world().services().ids().peek();
        assertThat(ids.isFromThisRun(foreign)).isFalse();
        assertThat(ids.isFromBeforeRestart(foreign)).isFalse();
        assertThat(cluster.crashAll().node(4).world().services().ids().isFromBeforeRestart(foreign))
                .isTrue();
    }

    @Test
    void theSceneFailsANodeThatCommitsARecordOfAnotherNodesSpace() {
        var world = cluster.awaitNamedSpaces().node(1).world();

        world.services().dirtyTracker().put(new SavedFlag("glade", "storm", true));

        assertThatThrownBy(() -> cluster.runSeconds(1)).hasMessageContaining("the owner of SPACE:glade is 2");
    }

    @Test
    void theSceneFailsANodeThatLoadsAnotherNodesSpace() {
        cluster.awaitNamedSpaces().node(3).world().openNamedSpaces(SpaceRecords::none);

        assertThatThrownBy(() -> cluster.runTicks(1)).hasMessageContaining("Node 3 has SPACE:glade in memory");
    }
}
