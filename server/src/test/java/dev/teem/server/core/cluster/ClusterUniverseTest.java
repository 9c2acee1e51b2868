package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.DeletePlayerCommand;
import dev.teem.server.core.command.host.FoundHoldingCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.universe.SavedSystem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ClusterUniverseTest {
    private final ClusterScene cluster = PlayerWorlds.start(PlayerWorlds.UNIVERSE);

    /** Makes a first join, whose homeworld the cluster places on a node. */
    private ClusterPlayer settle(String name, long homeNode) {
        long id = cluster.node(3).world().services().ids().peek();
        var player = cluster.place("home-" + id, homeNode).join(1, name);
        assertThat(cluster.nodeOf(player.space()).id()).isEqualTo(homeNode);
        return player;
    }

    private static String systemOf(ClusterPlayer player) {
        return player.online().player().homeworld().system().id();
    }

    private static long ticksToJoin(ClusterScene cluster, int players) {
        int nodes = cluster.awaitNamedSpaces().runTicks(3).nodes().size();
        long start = cluster.step();
        var joins = IntStream.range(0, players)
                .mapToObj(i -> cluster.connect(1 + i % nodes, "p" + i))
                .toList();
        cluster.runUntil(30, () -> joins.stream().allMatch(ClusterPlayer::isWelcomed));
        return cluster.step() - start;
    }

    private static void checkManyFirstJoins(int players) {
        var content = PlayerWorlds.universe(40, 3);
        var three = ClusterScene.of(3, content);
        var single = Scene.of(content);
        IntStream.range(0, players).forEach(i -> single.connect("p" + i, ""));
        single.runUntil(30, () -> single.sessionEvents().size() == players);

        long ticks = ticksToJoin(three, players);

        System.out.printf(
                "%d first joins take %d ticks on three nodes, and %d in one process.%n", players, ticks, single.now());
        assertThat(ticks).isLessThan(single.now() + 15);
        assertThat(three.disk().all(SavedHolding.class)).hasSize(players);
        PlayerWorlds.checkHomeworlds(three, 3);
        assertThat(three.nodes())
                .allMatch(node -> node.world().players().playerCache().online().size() > players / 5);
    }

    @Test
    void firstJoinsThroughAllNodesSpreadTheirHomeworldsOverAllNodes() {
        checkManyFirstJoins(60);
    }

    @Test
    @Tag("long")
    void aThousandFirstJoinsTakeHardlyLongerThanInOneProcess() {
        checkManyFirstJoins(1000);
    }

    @Test
    void oneAccountThatJoinsOnAllNodesAtOnceGetsOneHomeworld() {
        var joins = Stream.of(1, 2, 3).map(node -> cluster.connect(node, "ada")).toList();

        cluster.runSeconds(3);

        assertThat(joins).filteredOn(ClusterPlayer::isOpen).singleElement().matches(ClusterPlayer::isWelcomed);
        assertThat(cluster.disk().all(SavedHolding.class)).hasSize(1);
        PlayerWorlds.checkHomeworlds(cluster, 2);
    }

    @Test
    void theUniverseFillsExactlyWhileItMovesFromNodeToNode() {
        var joins = new ArrayList<ClusterPlayer>();
        for (int i = 0; i < 40; i++) {
            joins.add(cluster.connect(1, "p" + i));
            cluster.runTicks(1);
            if (i == 12 || i == 26) {
                cluster.place(Unit.UNIVERSE, cluster.addNode().id());
                cluster.node(cluster.database().ownerOf(Unit.UNIVERSE)).drain();
            }
        }
        cluster.runSeconds(3);

        assertThat(cluster.database().ownerOf(Unit.UNIVERSE)).isEqualTo(5);
        assertThat(joins).filteredOn(ClusterPlayer::isOpen).hasSize(32).allMatch(ClusterPlayer::isWelcomed);
        assertThat(joins.stream().map(ClusterPlayer::goodbye).filter(Objects::nonNull))
                .allMatch(goodbye -> goodbye.code() == Refusal.Code.UNIVERSE_FULL);
        PlayerWorlds.checkHomeworlds(cluster, 2);
    }

    @Test
    void aNodeReadsEveryPageOfTheSystemsBeforeItPlacesAnybody() {
        var large = ClusterScene.of(1, PlayerWorlds.universe(100, 1));
        var writes = new ArrayList<DirtyTracker.Write>();
        for (int i = 0; i < 2499; i++) {
            var system = large.node(1).world().universe().find("core/0_0/" + 2 * (i % 50) + "_" + 2 * (i / 50));
            writes.add(new DirtyTracker.Write(new SavedSystem(system, 1), false));
        }
        large.disk().commit(new Checkpoint(0, writes));

        assertThat(systemOf(large.join(1, "ada"))).isEqualTo("core/0_0/98_98");
    }

    @Test
    void aFirstJoinFindsItsHomeworldOnANodeThatHasJustFoundTheNameUnused() {
        String home =
                "home-" + cluster.runTicks(3).node(3).world().services().ids().peek();
        cluster.place(home, 2).node(2).refusalOf(new ConsoleCommands.LoadSpace(home));

        assertThat(cluster.join(1, "ada").space()).isEqualTo(home);
    }

    @Test
    void starterProtectionEndsWhenTheOwnerTravelsEvenIfTheyAreThenOnAThirdNode() {
        var ada = settle("ada", 1);
        var bob = settle("bob", 3);
        String home = bob.space();
        RoutedHost.host(cluster, 1, new TeleportCommand(bob.id(), "glade", Scene.at(0, 0)));
        assertThat(ada.attempt(new TravelAction(home)).message()).isEqualTo(home + " is under starter protection.");

        assertThat(bob.attempt(new TravelAction(home))).isNull();
        assertThat(bob.attempt(new TravelAction("glade"))).isNull();

        assertThat(ada.attempt(new TravelAction(home))).isNull();
        assertThat(cluster.database().ownerOf(Unit.player("bob", false))).isEqualTo(2);
    }

    @Test
    void aHoldingIsFoundedOnTheUniversesNodeWithoutDisturbingItsPlayer() {
        var ada = settle("ada", 1);
        var founding = new RoutedHost(cluster, 2, new FoundHoldingCommand(ada.id(), systemOf(ada)));

        assertThat(founding.await().refusal()).isNull();

        assertThat(founding.node().id()).isEqualTo(3);
        assertThat(ada.entries()).hasSize(1);
        assertThat(RoutedHost.refusalOf(cluster, 1, new FoundHoldingCommand(ada.id(), systemOf(ada)))
                        .message())
                .contains("holdings_per_system");
        assertThat(RoutedHost.refusalOf(cluster, 1, new FoundHoldingCommand(1L << 40, "core/0_0/0_0"))
                        .message())
                .startsWith("There is no player");
        PlayerWorlds.checkHomeworlds(cluster, 2);
    }

    @Test
    void aDeletionTakesThePlayerAndTheHomeworldFromTwoOtherNodesAndSendsTheVisitorsHome() {
        var ada = settle("ada", 1);
        var bob = settle("bob", 2);
        var cy = settle("cy", 3);
        String home = ada.space();
        RoutedHost.host(cluster, 1, new FoundHoldingCommand(ada.id(), systemOf(bob)));
        ada.attempt(new TravelAction("glade"));
        bob.attempt(new TravelAction(home));
        cy.attempt(new TravelAction(home));

        RoutedHost.host(cluster, 1, new DeletePlayerCommand(ada.id()));
        cluster.runSeconds(1);

        assertThat(ada.goodbye().message()).isEqualTo("This player has been deleted.");
        assertThat(List.of(bob, cy))
                .allMatch(visitor -> visitor.isOpen() && visitor.space().equals("home-" + visitor.id()));
        assertThat(PlayerWorlds.presenceOf(cluster, ada.id())).containsExactly(true, false);
        assertThat(PlayerWorlds.presenceOf(cluster, bob.id())).containsExactly(true);
        assertThat(cluster.disk().all(SavedHolding.class)).hasSize(2);
        PlayerWorlds.checkHomeworlds(cluster, 2);
    }

    @Test
    void aVisitorOnTheUniversesNodeIsHandedOverAndCanStillBePaidInTheSameBatch() {
        var ada = settle("ada", 3);
        var bob = settle("bob", 2);
        String home = ada.space();
        ada.attempt(new TravelAction("glade"));
        bob.attempt(new TravelAction(home));

        var results = cluster.node(3)
                .batch(
                        new DeletePlayerCommand(ada.id()),
                        new ChangeInventoryCommand(bob.id(), Map.of("coin", 5)),
                        new FoundHoldingCommand(ada.id(), "core/0_0/0_0"));
        cluster.runSeconds(1);

        assertThat(results).extracting(result -> result.refusal() == null).containsExactly(true, true, false);
        assertThat(bob.space()).isEqualTo("home-" + bob.id());
        assertThat(bob.online().player().inventory().items()).containsEntry("coin", 5);
        PlayerWorlds.checkHomeworlds(cluster, 2);
    }

    @Test
    void aPlayerIsToldToReconnectIfTheNodeThatWasToDeleteThemIsLost() {
        var ada = settle("ada", 1);
        cluster.node(3).post("", new DeletePlayerCommand(ada.id()));
        cluster.runUntil(2, () -> ada.online() == null);

        cluster.node(3).crash();
        cluster.fence(cluster.node(3)).runSeconds(16);

        assertThat(ada.goodbye().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(cluster.join(1, "ada").id()).isEqualTo(ada.id());
    }

    @Test
    void aPlayerWhoIsSavedBeforeTheirFirstLandingGetsTheirPetAtTheNextJoin() {
        cluster.connect(1, "ada");
        cluster.runUntil(5, () -> !cluster.disk().all(SavedPlayer.class).isEmpty())
                .crashAll();
        var saved = cluster.disk().all(SavedPlayer.class).get(0);
        assertThat(saved.space()).isEmpty();
        assertThat(saved.pets()).isEmpty();

        var ada = cluster.join(cluster.nodes().get(0).id(), "ada");

        assertThat(ada.id()).isEqualTo(saved.body().id());
        assertThat(ada.online().pets()).hasSize(1);
    }

    @Test
    void deletingAnIdAgainDoesNotTouchTheAccountsNewPlayer() {
        var old = settle("ada", 1);
        RoutedHost.host(cluster, 2, new ChangeInventoryCommand(old.id(), Map.of("coin", 1)));
        RoutedHost.host(cluster, 2, new DeletePlayerCommand(old.id()));
        var fresh = settle("ada", 1);

        for (long node = 1; node <= 3; node++) {
            assertThat(RoutedHost.refusalOf(cluster, node, new DeletePlayerCommand(old.id()))
                            .code())
                    .isEqualTo(Refusal.Code.NOT_FOUND);
            assertThat(RoutedHost.refusalOf(cluster, node, new ChangeInventoryCommand(old.id(), Map.of("coin", 1)))
                            .code())
                    .isEqualTo(Refusal.Code.NOT_FOUND);
        }

        assertThat(fresh.isOpen()).isTrue();
        assertThat(fresh.online().player().inventory().items()).isEmpty();
    }
}
