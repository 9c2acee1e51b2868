package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Revived;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.ResultValue;
import dev.teem.server.core.command.action.AttackAction;
import dev.teem.server.core.command.action.PickUpAction;
import dev.teem.server.core.command.action.SignalAction;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.action.TravelAction;
import dev.teem.server.core.command.action.ViewAction;
import dev.teem.server.core.command.host.ApplyEffectCommand;
import dev.teem.server.core.command.host.BanCommand;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.DamageCommand;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import dev.teem.server.core.command.host.FindPlayerCommand;
import dev.teem.server.core.command.host.GetDataCommand;
import dev.teem.server.core.command.host.PutDataCommand;
import dev.teem.server.core.command.host.SetRespawnCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.data.DataKey;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.LandingMessages;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.player.Warp;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.zone.ZoneCrossing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandoversTest {
    private final ClusterScene cluster =
            PlayerWorlds.start(PlayerWorlds.NAMED_SPACES).place("lair", 3);

    private Result host(Command command) {
        return RoutedHost.host(cluster, 3, command);
    }

    private List<Boolean> presenceOf(ClusterPlayer player) {
        return PlayerWorlds.presenceOf(cluster, player.id());
    }

    private static Warp lastEntry(ClusterPlayer player) {
        return player.entries().get(player.entries().size() - 1);
    }

    private void awaitArrivalIn(ClusterPlayer player, String space) {
        cluster.runUntil(5, () -> lastEntry(player).space().equals(space));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aTravelerTakesEverythingAlongAndIsOnlineThroughout(long front) {
        var ada = cluster.join(front, "ada");
        ada.attempt(new SubscribeAction(2, 1));
        ada.attempt(new ViewAction(7, ada.online().warp().id(), Scene.at(0, 0), new ViewDirection(90, 0, 0)));
        long hound = ada.online().pets().iterator().next().id();
        long post =
                host(SpawnCommand.creature("meadow", "post", Scene.at(1, 0))).id();
        var motto = new Bytes(new byte[] {1, 2});
        host(new ChangeInventoryCommand(ada.id(), Map.of("apple", 3)));
        host(new PutDataCommand(DataKey.ofPlayer(ada.id(), "motto"), motto, null, true));
        host(new ApplyEffectCommand(ada.id(), "chill", 0, 0));
        host(new DamageCommand(ada.id(), 4, 0));
        assertThat(ada.attempt(new AttackAction(post))).isNull();
        cluster.runSeconds(Combat.IN_COMBAT_SECONDS);
        var before = ada.online();
        long readyTick = before.space().systems().combat().attackReadyTick(before.avatar());

        assertThat(ada.attempt(new TravelAction("glade"))).isNull();

        var after = cluster.node(2).world().players().playerCache().findOnline(ada.id());
        assertThat(lastEntry(ada))
                .isEqualTo(new Warp(before.warp().id() + 1, "glade", Scene.at(0, 0), Warp.Cause.TRAVELED));
        assertThat(after.pets()).extracting(Entity::id).containsExactly(hound);
        assertThat(after.player().inventory().items()).isEqualTo(Map.of("apple", 3));
        assertThat(after.player().sentData().values()).isEqualTo(Map.of("motto", motto));
        assertThat(after.avatar().health())
                .isEqualTo(before.avatar().health())
                .isLessThan(after.avatar().stats().maxHealth());
        assertThat(after.avatar().effects()).containsOnlyKeys("chill");
        assertThat(after.space().systems().combat().attackReadyTick(after.avatar()))
                .isEqualTo(readyTick)
                .isGreaterThan(cluster.node(2).world().tick());
        assertThat(List.of(after.viewSeq(), after.terrainRadius())).containsExactly(7, 1);
        assertThat(after.scope().max().x() - after.scope().min().x()).isEqualTo(5 * 64 - 1);
        assertThat(presenceOf(ada)).containsExactly(true);
        assertThat(cluster.events(ZoneCrossing.class))
                .containsExactly(
                        new ZoneCrossing(ada.id(), "town", true),
                        new ZoneCrossing(ada.id(), "town", false),
                        new ZoneCrossing(ada.id(), "grove", true));
    }

    @Test
    void aTravelIsAnsweredOnArrivalAndSurvivesACrashRightAfterwards() {
        var ada = cluster.join(1, "ada");
        cluster.slowDatabase(4, 4);

        int travel = ada.post(new TravelAction("glade"));
        assertThat(ada.await(travel)).isNull();

        assertThat(ada.responseTo(travel).awaitsSave()).isFalse();
        cluster.node(2).crash();
        cluster.fence(cluster.node(2)).runSeconds(10);
        assertThat(cluster.join(1, "ada").space()).isEqualTo("glade");
    }

    @Test
    void aHandoverTakesThreeTicksWhileHostsOnAllNodesKeepPayingThePlayer() {
        var ada = cluster.join(3, "ada");
        var ticksAway = new ArrayList<Long>();
        cluster.onTick((node, output) -> output.sessionEvents().stream()
                .filter(SessionEvent.Arrived.class::isInstance)
                .forEach(event -> ticksAway.add(output.tick() - ((SessionEvent.Arrived) event).departureTick())));
        var payments = new ArrayList<RoutedHost>();
        int paid = 0;

        for (int trip = 0; trip < 20; trip++) {
            int travel = ada.post(new TravelAction(trip % 2 == 0 ? "glade" : "meadow"));
            while (ada.responseTo(travel) == null) {
                payments.add(new RoutedHost(
                        cluster, 1 + paid++ % 3, new ChangeInventoryCommand(ada.id(), Map.of("coin", 1))));
                cluster.runTicks(1);
                payments.removeIf(payment -> payment.poll() != null);
            }
        }
        payments.forEach(RoutedHost::await);

        assertThat(ada.online().player().inventory().items()).containsEntry("coin", paid);
        assertThat(ticksAway).hasSize(20).containsOnly(3L);
    }

    @Test
    void aTravelThatTheDestinationRefusesLeavesThePlayerWhereTheyWere() {
        var ada = cluster.join(3, "ada");
        var avatar = ada.online().avatar();

        assertThat(ada.attempt(new TravelAction("vault")).message()).isEqualTo("vault is not public.");
        assertThat(ada.attempt(new TravelAction("lair")).code()).isEqualTo(Refusal.Code.NOT_FOUND);
        cluster.loseMessages(message -> message instanceof LandingMessages.LandingApproved);
        assertThat(ada.attempt(new TravelAction("glade")).code()).isEqualTo(Refusal.Code.UNAVAILABLE);

        assertThat(ada.online().avatar()).isSameAs(avatar);
    }

    @Test
    void aTravelerWhoseDestinationIsDeletedOnTheWayComesBackWithARefusal() {
        host(new CreateSpaceCommand("lair", "cave", 1));
        var ada = cluster.join(2, "ada");
        host(new TeleportCommand(ada.id(), "", Scene.at(9, 9)));
        int travel = ada.post(new TravelAction("lair"));

        cluster.runUntil(2, () -> ada.online() == null).node(3).host(new DeleteSpaceCommand("lair"));

        assertThat(ada.await(travel).code()).isEqualTo(Refusal.Code.NOT_FOUND);
        assertThat(List.of(ada.space(), ada.online().feet())).containsExactly("meadow", Scene.at(9, 9));
        assertThat(presenceOf(ada)).containsExactly(true);
    }

    @Test
    void everyRequestAroundAHandoverRunsOnceAndInOrder() {
        var ada = cluster.slowNetwork(0, 2).join(3, "ada");
        var topics = IntStream.range(0, 40).mapToObj(String::valueOf).toList();
        ada.post(new TravelAction("glade"));

        int last = 0;
        for (String topic : topics) {
            last = ada.post(new SignalAction(topic, Bytes.EMPTY));
            cluster.runTicks(1);
        }
        ada.await(last);

        assertThat(ada.space()).isEqualTo("glade");
        assertThat(cluster.events(Signal.class)).extracting(Signal::topic).isEqualTo(topics);
    }

    @Test
    void requestsThatWaitForTheBudgetWhenTheirPlayerLeavesAreRefused() {
        var tight = ClusterScene.of(
                        2, Scene.MEADOW.replace("day_length: 0", "budgets: {commands: 100}"), ClusterSpacesTest.SPACES)
                .place("meadow", 1)
                .place("glade", 2)
                .awaitNamedSpaces();
        var ada = tight.join(1, "ada");
        int travel = ada.post(new TravelAction("glade"));
        var pickUps = IntStream.range(0, 1000)
                .mapToObj(i -> ada.post(new PickUpAction(1)))
                .toList();

        assertThat(ada.await(travel)).isNull();

        assertThat(pickUps.stream()
                        .map(request -> ada.responseTo(request).refusal().code())
                        .distinct())
                .containsExactly(Refusal.Code.REFUSED, Refusal.Code.UNAVAILABLE);
    }

    @Test
    void aClientThatLeavesAtAnyTickOfAHandoverIsReportedOfflineOnce() {
        for (int ticks = 0; ticks < 12; ticks++) {
            var player = cluster.join(1 + ticks % 3, "ada" + ticks);
            player.post(new TravelAction("glade"));

            cluster.runTicks(ticks);
            player.leave();

            cluster.runUntil(0.5, () -> presenceOf(player).size() == 2);
            assertThat(cluster.runSeconds(6).entity(player.id())).isNull();
            assertThat(presenceOf(player)).containsExactly(true, false);
        }
        assertThat(cluster.disk().all(SavedPlayer.class)).allMatch(saved -> saved.handoverTick() == 0);
    }

    @Test
    void aPlayerRevivesAtARespawnPointOnAnotherNodeAndAtTheStartOnceThatIsGone() {
        host(new CreateSpaceCommand("lair", "cave", 1));
        var ada = cluster.join(2, "ada");
        host(new SetRespawnCommand(ada.id(), "lair", Scene.at(5, 5)));

        host(new DamageCommand(ada.id(), 1000, 0));
        awaitArrivalIn(ada, "lair");

        var revived = ada.online();
        assertThat(lastEntry(ada))
                .extracting(Warp::feet, Warp::cause)
                .containsExactly(Scene.at(5, 5), Warp.Cause.REVIVED);
        assertThat(revived.avatar().health()).isEqualTo(revived.avatar().stats().maxHealth());
        assertThat(revived.space().systems().combat().reviveProtectionEndTick(revived.avatar()))
                .isPositive();

        ada.attempt(new TravelAction("glade"));
        host(new DeleteSpaceCommand("lair"));
        host(new DamageCommand(ada.id(), 1000, 0));
        awaitArrivalIn(ada, "meadow");
        assertThat(cluster.events(Revived.class)).hasSize(2);
    }

    @Test
    void aPlayerWhoLeftWhileDeadRejoinsAtTheirRespawnPointOnAnotherNode() {
        var ada = cluster.join(3, "ada");
        host(new SetRespawnCommand(ada.id(), "glade", Scene.at(5, 5)));
        host(new DamageCommand(ada.id(), 1000, 0));
        ada.leave();

        var again = cluster.runTicks(3).join(3, "ada");

        assertThat(again.entries()).containsExactly(new Warp(1, "glade", Scene.at(5, 5), Warp.Cause.JOINED));
        assertThat(again.online().avatar().isAlive()).isTrue();
    }

    @Test
    void aHostTeleportsAPlayerToAnotherNodeAndItsNextCommandFindsThemOnline() {
        var ada = cluster.join(2, "ada");
        assertThat(RoutedHost.refusalOf(cluster, 3, new TeleportCommand(ada.id(), "nowhere", Scene.at(0, 0)))
                        .code())
                .isEqualTo(Refusal.Code.NOT_FOUND);

        host(new TeleportCommand(ada.id(), "vault", Position.floorOf(8, 60, 8)));

        assertThat(cluster.disk().all(SavedPlayer.class))
                .extracting(SavedPlayer::space)
                .containsExactly("vault");
        var account = new Account("ada", false);
        assertThat(RoutedHost.host(cluster, 2, new FindPlayerCommand(account, account))
                        .value())
                .isEqualTo(new ResultValue.PlayerInfo(ada.id(), "ada", true, "vault", false));
        cluster.runUntil(1, () -> ada.online().feet().cell().y() == 64);
    }

    @Test
    void aBatchGetsTheApprovalsOfManyInstancesAlthoughTheyComeOverSeveralSeconds() {
        var ada = cluster.join(1, "ada");
        var names = IntStream.range(0, 200).mapToObj(i -> "lair-" + i).toList();
        for (String name : names) {
            var saved = new SavedSpace(name, (1L << 40) + names.indexOf(name), "cave", 1, 0);
            cluster.place(name, 3).disk().commit(new Checkpoint(0, List.of(new DirtyTracker.Write(saved, false))));
        }

        var results = cluster.slowDatabase(6, 8)
                .node(1)
                .batch(names.stream()
                        .map(name -> new SetRespawnCommand(ada.id(), name, Scene.at(0, 0)))
                        .toArray(Command[]::new));

        assertThat(results).hasSize(200).containsOnly(Result.DONE);
    }

    @Test
    void aNodeWhoseMemoryIsFullLoadsNoSpaceForAHostOnAnotherNode() {
        var ada = cluster.join(1, "ada");
        var full = Refusal.limit("The memory is full.");
        cluster.node(3).world().players().limitHostLoads(() -> full);

        assertThat(cluster.node(1).refusalOf(new TeleportCommand(ada.id(), "lair", Scene.at(0, 0))))
                .isEqualTo(full);
    }

    @Test
    void theLastOfSeveralTeleportsInOneBatchCounts() {
        var ada = cluster.join(2, "ada");
        var away = new TeleportCommand(ada.id(), "glade", Scene.at(1, 1));

        runInOneTick(away, new TeleportCommand(ada.id(), "meadow", Scene.at(2, 2)));
        assertThat(cluster.runSeconds(1).space("meadow").systems().entities().find(ada.id()))
                .isNotNull();

        runInOneTick(away, new TeleportCommand(ada.id(), "", Scene.at(3, 3)));
        awaitArrivalIn(ada, "glade");
        assertThat(lastEntry(ada).feet()).isEqualTo(Scene.at(3, 3));
    }

    /** A host's batch would follow the player to the other node after the first teleport. The console's does not. */
    private void runInOneTick(TeleportCommand first, TeleportCommand second) {
        int requestId = cluster.nextRequestId();
        cluster.node(1).send(new Input.Batch(cluster.nextSessionId(), requestId, "", List.of(first, second)));
        cluster.node(1).await(requestId);
    }

    @Test
    void aPlayerWhoIsBannedInTheMiddleOfAHandoverNeverArrives() {
        var ada = cluster.join(3, "ada");
        ada.post(new TravelAction("glade"));
        cluster.runUntil(2, () -> ada.online() == null).node(3).freeze();

        RoutedHost.host(cluster, 1, new BanCommand(new Account("ada", false), 0, "", false));
        cluster.node(3).heal();

        assertThat(ada.awaitGoodbye().code()).isEqualTo(Refusal.Code.FORBIDDEN);
        assertThat(presenceOf(ada)).containsExactly(true, false);
    }

    @Test
    void aSessionThatComesTooLateCannotTakeThePlayerFromANewConnection() {
        var stalled = cluster.join(3, "ada");
        stalled.post(new TravelAction("glade"));
        cluster.runUntil(2, () -> stalled.online() == null).node(3).freeze();
        var fresh = cluster.join(1, "ada");

        cluster.node(3).heal();

        assertThat(stalled.awaitGoodbye().code()).isEqualTo(Refusal.Code.REPLACED);
        assertThat(fresh.attempt(new SubscribeAction(1, 0))).isNull();
        assertThat(presenceOf(fresh)).containsExactly(true, false, true);
    }

    @Test
    void aHandoverOutlastsAnOutageOfTheDatabase() {
        var ada = cluster.join(3, "ada");
        int travel = ada.post(new TravelAction("glade"));
        cluster.onTick((node, output) -> {
            if (output.sessionEvents().stream().anyMatch(SessionEvent.Moved.class::isInstance)) {
                cluster.failDatabase();
            }
        });

        cluster.runSeconds(20).repairDatabase();

        assertThat(ada.await(travel)).isNull();
        assertThat(presenceOf(ada)).containsExactly(true);
    }

    @Test
    void combatAndCooldownsOutlastALogoutDuringWhichAnotherNodeHadThePlayer() {
        var ada = cluster.join(1, "ada");
        long post =
                host(SpawnCommand.creature("meadow", "post", Scene.at(1, 0))).id();
        assertThat(ada.attempt(new AttackAction(post))).isNull();
        ada.leave();
        cluster.runTicks(2).node(3).host(new ChangeInventoryCommand(ada.id(), Map.of("coin", 1)));

        var again = cluster.join(1, "ada");

        assertThat(again.attempt(new TravelAction("glade")).message()).contains("combat");
        assertThat(again.attempt(new AttackAction(post))).isNotNull();
    }

    @Test
    void thePlayersOfADrainedSpaceFollowItWithoutLosingARequest() {
        var ada = cluster.join(2, "ada");
        var dead = cluster.join(3, "bob");
        var traveler = cluster.join(3, "cy");
        var local = cluster.join(1, "dee");
        host(new TeleportCommand(ada.id(), "", Scene.at(9, 9)));
        host(new DamageCommand(dead.id(), 1000, 0));
        cluster.place("meadow", 3).loseMessages(message -> message instanceof LandingMessages.LandingWanted);
        int travel = traveler.post(new TravelAction("glade"));

        cluster.runTicks(2).node(1).drain();
        for (int i = 0; i < 20; i++) {
            ada.post(new SignalAction("beat", Bytes.EMPTY));
            cluster.runTicks(1);
        }
        cluster.loseMessages(0).runTicks(3);

        assertThat(cluster.node(1).state()).isEqualTo(ClusterNode.State.STOPPED);
        assertThat(lastEntry(ada)).extracting(Warp::space, Warp::feet).containsExactly("meadow", Scene.at(9, 9));
        assertThat(cluster.events(Signal.class)).hasSize(20);
        assertThat(lastEntry(dead).cause()).isEqualTo(Warp.Cause.REVIVED);
        assertThat(traveler.await(travel)).isNull();
        assertThat(traveler.space()).isEqualTo("glade");
        assertThat(local.goodbye().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(Stream.of(ada, dead, traveler).map(this::presenceOf)).containsOnly(List.of(true));
        assertThat(presenceOf(local)).containsExactly(true, false);
    }

    @Test
    void aNodeReadsAPlayersDataAgainAfterAnotherNodeHasHadThem() {
        var ada = cluster.join(1, "ada");
        ada.leave();
        var key = DataKey.ofPlayer(ada.id(), "rank");
        cluster.runTicks(2).node(2).host(new GetDataCommand(key));

        var written = cluster.node(3).host(new PutDataCommand(key, new Bytes(new byte[] {7}), 0L, false));

        assertThat(cluster.node(2).host(new GetDataCommand(key)).value())
                .isEqualTo(new ResultValue.Data(
                        ada.id(), new Bytes(new byte[] {7}), ((ResultValue.Data) written.value()).version()));
    }

    @Test
    void aNodeReadsASpacesDataAgainAfterAnotherNodeHasHadIt() {
        var key = DataKey.ofSpace("lair", "stage");
        cluster.node(3).batch(new CreateSpaceCommand("lair", "cave", 1));
        cluster.node(3).host(new GetDataCommand(key));
        cluster.runUntil(120, () -> cluster.database().ownerOf(Unit.space("lair")) == Ownership.NO_NODE);
        cluster.place("lair", 2).node(2).host(new PutDataCommand(key, new Bytes(new byte[] {7}), 0L, false));

        cluster.place("lair", 3).node(2).drain();

        assertThat(((ResultValue.Data) cluster.runSeconds(1)
                                .node(3)
                                .host(new GetDataCommand(key))
                                .value())
                        .value())
                .isEqualTo(new Bytes(new byte[] {7}));
    }
}
