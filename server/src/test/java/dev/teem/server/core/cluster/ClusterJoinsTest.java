package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.host.BanCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.player.Warp;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterJoinsTest {
    private final ClusterScene cluster = PlayerWorlds.start(PlayerWorlds.NAMED_SPACES);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aPlayerJoinsAndRejoinsOnTheNodeOfTheirSpaceThroughAnyNode(long front) {
        var ada = cluster.join(front, "ada");
        assertThat(cluster.database().ownerOf(Unit.player("ada", false))).isEqualTo(1);
        ada.attempt(new TravelAction("glade"));
        ada.leave();
        cluster.runUntil(35, () -> cluster.database().ownerOf(Unit.player("ada", false)) == Ownership.NO_NODE);

        var again = cluster.join(front, "ada");

        assertThat(again.id()).isEqualTo(ada.id());
        assertThat(again.entries()).extracting(Warp::space).containsExactly("glade");
        assertThat(again.online().pets()).hasSize(1);
        assertThat(PlayerWorlds.presenceOf(cluster, ada.id())).containsExactly(true, false, true);
    }

    @Test
    void aJoinGivesUpAfter30SecondsWithoutTheDatabase() {
        cluster.join(1, "ada").leave();
        var again = cluster.runSeconds(1).failDatabase().connect(2, "ada");

        cluster.runSeconds(29);
        assertThat(again.isOpen()).isTrue();
        cluster.runSeconds(2);

        assertThat(again.goodbye().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(cluster.repairDatabase().runSeconds(1).join(2, "ada").space())
                .isEqualTo("meadow");
    }

    @Test
    void aSecondConnectionReplacesTheFirstWhereverThatIs() {
        var first = cluster.join(2, "ada");
        var avatar = first.online().avatar();

        var second = cluster.join(3, "ada");

        assertThat(first.awaitGoodbye().code()).isEqualTo(Refusal.Code.REPLACED);
        assertThat(second.online().avatar()).isSameAs(avatar);
        assertThat(PlayerWorlds.presenceOf(cluster, first.id())).containsExactly(true);
    }

    @Test
    void theLaterOfTwoConnectionsStaysEvenIfTheEarlierReachesThePlayerLast() {
        var earlier = cluster.connect(3, "ada");
        cluster.runTicks(1).node(3).freeze();
        var later = cluster.join(2, "ada");

        cluster.node(3).heal();

        assertThat(earlier.awaitGoodbye().code()).isEqualTo(Refusal.Code.REPLACED);
        assertThat(later.isOpen()).isTrue();
    }

    @Test
    void aSecondConnectionAtAnyTickOfAHandoverTakesOverOnePlayer() {
        var ada = cluster.join(1, "ada");
        for (int ticks = 0; ticks < 10; ticks++) {
            var replaced = ada;
            replaced.post(new TravelAction(replaced.space().equals("meadow") ? "glade" : "meadow"));

            ada = cluster.runTicks(ticks).join(1 + ticks % 3, "ada");

            assertThat(replaced.awaitGoodbye().code()).isEqualTo(Refusal.Code.REPLACED);
            assertThat(cluster.runSeconds(1).entity(ada.id())).isNotNull();
        }
        assertThat(PlayerWorlds.presenceOf(cluster, ada.id())).containsExactly(true);
    }

    @Test
    void aBanHoldsOnANodeThatHasSeenTheAccountWithoutIt() {
        var account = new Account("ada", false);
        var ada = cluster.join(2, "ada");
        ada.leave();
        cluster.runTicks(3);

        var ban = new RoutedHost(cluster, 3, new BanCommand(account, 0, "cheating", false));
        assertThat(ban.await().refusal()).isNull();
        assertThat(ban.node().id()).isEqualTo(3);
        assertThat(cluster.connect(1, "ada").awaitGoodbye().message()).isEqualTo("Banned: cheating");

        RoutedHost.host(cluster, 2, BanCommand.lift(account));
        assertThat(cluster.join(1, "ada").id()).isEqualTo(ada.id());
    }

    @Test
    void aPlayerWhoseSpaceIsGoneRejoinsAtTheStartOnAnotherNode() {
        cluster.place("lair", 3).node(3).host(new CreateSpaceCommand("lair", "cave", 1));
        var ada = cluster.join(2, "ada");
        ada.attempt(new TravelAction("lair"));
        ada.leave();
        cluster.runTicks(3).node(3).host(new DeleteSpaceCommand("lair"));

        assertThat(cluster.join(2, "ada").space()).isEqualTo("meadow");
    }

    @Test
    void guestsSavedUnderTwoSpellingsOfOneNameTakeTurns() {
        var single = Scene.of(PlayerWorlds.NAMED_SPACES);
        var padded = new Account("ada ", true);
        single.send(new Input.Join(1, padded, "")).awaitSessionEvent(1);
        var saved = single.restart().disk().all(SavedPlayer.class).get(0);
        cluster.disk().commit(new Checkpoint(0, List.of(new DirtyTracker.Write(withDistantId(saved), false))));

        var old = cluster.connect(3, padded, "").awaitWelcome();
        assertThat(old.attempt(new TravelAction("glade"))).isNull();
        assertThat(old.online().player().account()).isEqualTo(padded);
        var normal = cluster.connect(3, new Account(" ada", true), "").awaitWelcome();

        assertThat(old.awaitGoodbye().code()).isEqualTo(Refusal.Code.REPLACED);
        assertThat(normal.online().player().account()).isEqualTo(new Account("ada", true));
        assertThat(normal.space()).isEqualTo("meadow");
    }

    /** Returns a player without pets, under an id that no node of the test reaches. */
    private static SavedPlayer withDistantId(SavedPlayer saved) {
        var body = saved.body();
        return new SavedPlayer(
                saved.account(),
                EntitySnapshot.of(1L << 40, body.type(), body.variant(), body.path(), body::get),
                saved.space(),
                saved.spaceId(),
                Map.of(),
                List.of(),
                null,
                0);
    }

    @Test
    void aJoinThatWaitsForTerrainDoesNotHoldUpAHostOnAnotherNode() {
        var hosted = ClusterScene.of(2, Scene.MEADOW.replace("{flat: {height: 64, ground: grass}}", "{host: {}}"))
                .place("meadow", 1)
                .awaitNamedSpaces();
        var ada = hosted.connect(1, "ada");
        long id =
                hosted.runSeconds(2).disk().all(SavedPlayer.class).get(0).body().id();

        var payment = new RoutedHost(hosted, 2, new ChangeInventoryCommand(id, Map.of("coin", 1)));
        hosted.runUntil(2, () -> payment.poll() != null);

        assertThat(payment.poll().inventory()).containsEntry("coin", 1);
        assertThat(ada.isWelcomed()).isFalse();
    }
}
