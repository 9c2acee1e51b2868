package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.teem.client.ClientListener;
import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Hello;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.Ping;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Signal;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.protocol.v1.Travel;
import dev.teem.server.auth.Role;
import dev.teem.server.core.World;
import dev.teem.server.net.transport.GatewayLimits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Players and watchers whose spaces are on other nodes than their sockets. */
class RelayTest {
    private static final String WORLD = TestServer.MEADOW
            .replace("tick_rate: 100", "tick_rate: 20")
            .replace("day_length: 0", "day_length: 1200s")
            .replace("template: true", "template: true\n    public: true")
            .replace("  meadow:\n", "  meadow:\n    public: true\n");

    @TempDir
    static Path folder;

    /** The tests that harm no node share this cluster. */
    private static TestCluster shared;

    private static TestServer home;
    private static TestServer away;
    private static TestServer front;

    @BeforeAll
    static void startCluster() {
        shared = TestCluster.start(folder.resolve("shared"), WORLD, 1);
        home = shared.node(0);
        home.player("resident"); // A space with a player in it stays where it is.
        away = shared.addNode();
        // A loaded machine must not make a client that reads nothing time out.
        var patient = GatewayLimits.DEFAULT
                .with(new GatewayLimits.Silence(Duration.ofMinutes(5), Duration.ofMinutes(5)))
                .with(new GatewayLimits.Output(4 << 20, Duration.ofMinutes(5), 256 << 20));
        front = shared.addNode(options -> options.with(new ServerOptions.Access(true, patient, null, null)));
    }

    @AfterAll
    static void stopCluster() throws Exception {
        if (shared != null) {
            shared.close();
        }
    }

    private static String createDungeon(TestCluster cluster, TestServer node, String prefix) {
        String name = cluster.nameChosenFor(node, prefix);
        done(node.host().batch().createSpace(name, "dungeon").sendOrFail());
        return name;
    }

    private static long spawnBoar(TeemClient host, String space, int y) {
        return done(host.batch().spawn(space, "boar", new Point(3, y, 3)).sendOrFail())
                .get(0)
                .getId();
    }

    private static ClientMessage.Builder travel(String space) {
        return ClientMessage.newBuilder().setTravel(Travel.newBuilder().setSpace(space));
    }

    private static Subscribe watchOf(String space) {
        var box = Box.newBuilder()
                .setMin(Cell.newBuilder().setX(-30).setZ(-30))
                .setMax(Cell.newBuilder().setX(30).setY(100).setZ(30));
        return Subscribe.newBuilder().setSpace(space).setWatch(box).build();
    }

    private static boolean isOnline(TestServer node, long player) {
        return node.ask(world -> world.players().playerCache().findOnline(player) != null);
    }

    private static int dayOffsetOf(World world) {
        return (int) world.services().clock().ticksSinceNoon(0);
    }

    private static void awaitSeeing(TeemClient client, long entity) {
        until(
                "the client sees entity " + entity,
                () -> client.scope().entity(entity).isPresent());
    }

    private static List<Frame> recordFrames(TeemClient client) {
        var frames = new CopyOnWriteArrayList<Frame>();
        client.addListener(new ClientListener() {
            @Override
            public void onFrame(Frame frame) {
                frames.add(frame);
            }
        });
        return frames;
    }

    private static List<HostEvent> listen(TeemClient host) {
        var events = new CopyOnWriteArrayList<HostEvent>();
        host.addListener(new ClientListener() {
            @Override
            public void onEvent(HostEvent event) {
                events.add(event);
            }
        });
        done(host.listen());
        return events;
    }

    @Test
    void aPlayerOnAWebSocketPlaysInASpaceOfAnotherNodeUntilTheyConnectAgain() {
        var ann = front.connect(TeemClient.to("ws://127.0.0.1:" + front.server().wsPort())
                .token(front.token("ann", Role.PLAYER))
                .reconnect(false));
        long id = ann.scope().welcome().getPlayer();
        var frames = recordFrames(ann);
        var host = home.host();
        done(ann.subscribe(3, 2));

        awaitSeeing(ann, spawnBoar(host, "meadow", 64));
        until(
                "Ann has the ground",
                () -> ann.scope().block(Cell.newBuilder().setY(63).build()).isPresent());
        int view = ann.view(new Point(0.6, 64, 0.5), 0, 0);
        until("Ann's move is applied", () -> ann.scope().viewSeq() == view);
        done(host.batch().signal(id, "hello").sendOrFail());
        until("Ann has the signal", () -> frames.stream().anyMatch(frame -> frame.getSignalsCount() == 1));

        String dungeon = createDungeon(shared, away, "ann-");
        done(ann.travel(dungeon));
        assertThat(ann.scope().warp().getSpace()).isEqualTo(dungeon);
        assertThat(isOnline(away, id)).isTrue();

        // A signal on the tick of a handover is not lost, although that tick has no ordinary frame for the player.
        done(away.host()
                .batch()
                .signal(id, "bye")
                .teleport(id, "meadow", new Point(0, 64, 0))
                .sendOrFail());
        until("Ann is back", () -> ann.scope().warp().getSpace().equals("meadow"));
        assertThat(frames.stream()
                        .flatMap(frame -> frame.getSignalsList().stream())
                        .map(Signal::getTopic))
                .containsExactly("hello", "bye");

        var again = away.raw("ann", Role.PLAYER);
        assertThat(again.welcome().getPlayer()).isEqualTo(id);
        until("Ann's first connection is closed", () -> !ann.isConnected());
        front.player("ann").close();
        assertThat(again.goodbye().getCode()).isEqualTo(Failure.Code.CODE_REPLACED);
        until("Ann is offline", () -> !isOnline(home, id));
    }

    private static RawClient askingForPackedMotions(String name, Role role) {
        return new RawClient(
                front.server().port(),
                Hello.newBuilder().setToken(front.token(name, role)).setPackedMotions(true));
    }

    @Test
    void onlyThePlayersAndWatchersWhoAskGetPackedMotionsFromAnotherNode() throws Exception {
        String dungeon = createDungeon(shared, away, "packed-");
        var host = away.host();
        long boar = spawnBoar(host, dungeon, 20);
        var plain = front.raw("plain", Role.OBSERVER);
        try (var player = askingForPackedMotions("pia", Role.PLAYER);
                var watcher = askingForPackedMotions("packed", Role.OBSERVER)) {
            assertThat(player.welcome().getFeaturesList()).contains("packed_motions");
            player.request(travel(dungeon));
            player.request(ClientMessage.newBuilder().setSubscribe(Subscribe.getDefaultInstance()));
            watcher.request(ClientMessage.newBuilder().setSubscribe(watchOf(dungeon)));
            plain.request(ClientMessage.newBuilder().setSubscribe(watchOf(dungeon)));
            var clients = List.of(player, watcher, plain);
            clients.forEach(
                    client -> client.readUntil(() -> client.scope().entity(boar).isPresent()));

            done(host.batch().teleport(boar, dungeon, new Point(-9, 20, 20)).sendOrFail());

            for (var client : clients) {
                client.readUntil(() -> client.scope()
                                .entity(boar)
                                .orElseThrow()
                                .pointAt((double) client.scope().tick())
                                .z()
                        == 20);
            }
            assertThat(clients)
                    .map(client -> client.frames().stream()
                            .anyMatch(frame -> !frame.getPackedMotions().isEmpty()))
                    .containsExactly(true, true, false);
        }
    }

    @Test
    void eachHandoverIsOneResetAndEachRequestRunsOnceInOrder() {
        // The session goes between two owners, to its own front, and away from there.
        List<String> route =
                List.of(createDungeon(shared, away, "far-"), createDungeon(shared, front, "near-"), "meadow");
        var events = shared.nodes().stream().map(node -> listen(node.host())).toList();
        var bob = front.raw("bob", Role.PLAYER);
        long id = bob.welcome().getPlayer();
        int lastId = 0;
        var signals = new ArrayList<Integer>();

        for (String space : route) {
            int travelId = ++lastId;
            bob.send(travel(space).setRequestId(travelId));
            do {
                signals.add(++lastId);
                var signal = Signal.newBuilder().setTopic(String.valueOf(lastId));
                bob.send(ClientMessage.newBuilder().setRequestId(lastId).setSignal(signal));
                bob.send(ClientMessage.newBuilder().setPing(Ping.getDefaultInstance()));
                bob.readUpTo(ServerMessage::hasPong);
                pause();
            } while (!repliesOf(bob).contains(travelId));
            assertThat(bob.scope().warp().getSpace()).isEqualTo(space);
        }
        int requests = lastId;
        bob.readUntil(() -> repliesOf(bob).size() >= requests);

        assertThat(repliesOf(bob))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, requests).boxed().toList());
        assertThat(bob.received())
                .noneMatch(message -> message.getReply().hasFailure() || message.hasCatalog())
                .filteredOn(ServerMessage::hasWelcome)
                .hasSize(1);
        assertThat(bob.frames().stream()
                        .filter(Frame::getReset)
                        .map(frame -> frame.getWarp().getSpace()))
                .containsExactly("meadow", route.get(0), route.get(1), "meadow");
        assertThat(bob.frames().stream().map(Frame::getTick)).isSorted();
        long frameTick = 0;
        for (ServerMessage message : bob.received()) {
            frameTick = Math.max(frameTick, message.getFrame().getTick());
            if (message.hasPong()) {
                assertThat(message.getPong().getTick()).isGreaterThanOrEqualTo(frameTick);
            }
        }
        until(
                "hosts have had every signal",
                () -> events.stream()
                        .flatMap(log -> signalsOf(log, id).stream())
                        .toList()
                        .containsAll(signals));
        assertThat(events)
                .allSatisfy(log ->
                        assertThat(signalsOf(log, id)).doesNotHaveDuplicates().isSorted());
    }

    /** Keeps a client under the rate limit. */
    private static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(15).toNanos());
    }

    private static List<Integer> repliesOf(RawClient client) {
        return client.received().stream()
                .filter(ServerMessage::hasReply)
                .map(ServerMessage::getReply)
                .map(Reply::getRequestId)
                .toList();
    }

    private static List<Integer> signalsOf(List<HostEvent> events, long player) {
        return events.stream()
                .filter(event -> event.hasSignal() && event.getSignal().getPlayer() == player)
                .map(event -> Integer.parseInt(event.getSignal().getTopic()))
                .toList();
    }

    @Test
    void aPlayerWhoLeavesAtAnyStepOfAHandoverEndsUpOfflineAndCanRejoin() throws Exception {
        String dungeon = createDungeon(shared, away, "leave-");
        for (int steps = 0; steps < 24; steps += 4) {
            var cat = front.raw("cat", Role.PLAYER);
            var welcome = cat.welcome();
            cat.send(travel(welcome.getWarp().getSpace().equals(dungeon) ? "meadow" : dungeon));
            IntStream.range(0, steps).forEach(unused -> pause());
            cat.close();
            until(
                    "no node has the player",
                    () -> shared.nodes().stream()
                            .allMatch(node -> !isOnline(node, welcome.getPlayer())
                                    && node.ask(world -> world.players().isSettled())));
            front.raw("cat", Role.PLAYER).close(); // This connection leaves in the middle of its join.
        }
        assertThat(front.player("cat").scope().warp().getSpace()).isIn("meadow", dungeon);
    }

    @Test
    @Tag("long")
    void theOwnerSkipsAPlayerWhoDoesNotReadAndTheNextOwnerSendsTheCatalogThatTheyMissed() throws Exception {
        String loud = createDungeon(shared, away, "loud-");
        var slow = front.raw("slow", Role.PLAYER);
        slow.limitReceiveBuffer();
        long id = slow.welcome().getPlayer();
        slow.request(travel(loud));
        slow.request(ClientMessage.newBuilder().setSubscribe(Subscribe.getDefaultInstance()));
        var host = away.host();
        var spawns = host.batch();
        IntStream.range(0, 200)
                .forEach(number -> spawns.spawn(loud, "boar", new Point(number % 20, 20, number / 20.0)));
        var boars = done(spawns.sendOrFail());

        // These are 36 MB. The front would close the connection if the owner sent them all.
        for (int round = 0; round < 60; round++) {
            var noise = ByteString.copyFrom(new byte[3000 + round]);
            var batch = host.batch();
            boars.forEach(boar -> batch.setAttribute(boar.getId(), "noise", noise));
            done(batch.sendOrFail());
            // Only the client is to be slow, however loaded the machine is.
            until(
                    "the link has caught up",
                    () -> TestCluster.membership(away).links().unconfirmedBytes(TestCluster.idOf(front)) < 1 << 20);
        }
        int dayOffset = slow.scope().catalog().getDayOffsetTicks();
        done(host.batch().setTime(0).sendOrFail());
        int offset = away.ask(RelayTest::dayOffsetOf);
        until(
                "all nodes have the time",
                () -> shared.nodes().stream().allMatch(node -> node.ask(RelayTest::dayOffsetOf) == offset));
        done(host.batch()
                .signal(id, "kept")
                .teleport(id, "meadow", new Point(0, 64, 0))
                .sendOrFail());

        slow.readUntil(() -> slow.scope().warp().getSpace().equals("meadow"));
        assertThat(slow.scope().catalog().getDayOffsetTicks()).isEqualTo(offset).isNotEqualTo(dayOffset);
        assertThat(slow.frames().stream()
                        .filter(frame -> frame.getChangesCount() == 200)
                        .count())
                .isBetween(5L, 40L);
        assertThat(slow.frames().stream()
                        .flatMap(frame -> frame.getSignalsList().stream())
                        .map(Signal::getTopic))
                .containsExactly("kept");
        slow.close();
    }

    @Test
    void aHostWatchesSpacesOfOtherNodesWhileItsEventsAndRepliesComeFromItsOwn() {
        String far = createDungeon(shared, away, "watched-");
        String near = createDungeon(shared, front, "own-");
        var host = front.host();
        var frames = recordFrames(host);
        var events = listen(host);
        long farBoar = spawnBoar(away.host(), far, 20);

        done(host.subscribe(watchOf(far)));
        assertThat(host.scope().entity(farBoar)).isPresent();
        long tickBefore = front.ask(World::tick);
        long nearBoar = spawnBoar(host, near, 20);
        until(
                "the event has come",
                () -> events.stream().anyMatch(event -> event.getAppeared().getId() == nearBoar));
        // A host compares this tick with the saved tick, so it must not be earlier than the event.
        assertThat(frames)
                .filteredOn(frame -> frame.getEventsList().stream()
                        .anyMatch(event -> event.getAppeared().getId() == nearBoar))
                .allMatch(frame -> frame.getTick() > tickBefore);
        awaitSeeing(host, spawnBoar(away.host(), far, 20));
        assertThat(host.scope().entities()).hasSize(2);

        // A refused request leaves the watch as it was, although another node refuses it.
        assertThatThrownBy(() -> done(host.subscribe(watchOf(shared.nameChosenFor(home, "missing-")))))
                .hasMessageContaining("missing-");
        awaitSeeing(host, farBoar);

        done(host.subscribe(watchOf(near)));
        assertThat(host.scope().entities()).extracting(Entity::id).containsExactly(nearBoar);

        done(host.subscribe(watchOf(far)));
        done(away.host().batch().deleteSpace(far).sendOrFail());
        until("the watch is empty", () -> host.scope().entities().isEmpty());
        done(host.ping());
        assertThat(frames.stream().map(Frame::getTick)).isSorted();
        assertThat(frames.stream().map(Frame::getSavedTick)).isSorted();
    }

    @Test
    void playersAndWatchersFollowTheirSpaceThroughADrainAndOnlyALostNodeDisconnects() throws Exception {
        try (var cluster = TestCluster.start(folder.resolve("drain"), WORLD, 1)) {
            TestServer first = cluster.node(0);
            var local = first.raw("local", Role.PLAYER);
            long localId = local.welcome().getPlayer();
            long boar = spawnBoar(first.host(), "meadow", 64);
            done(first.host().batch().promote(boar).sendOrFail());
            TestServer second = cluster.addNode();
            var ann = second.player("ann");
            var frames = recordFrames(ann);
            var observer = second.connect(second.client("observer", Role.OBSERVER));
            done(observer.subscribe(watchOf("meadow")));

            cluster.drain(first);

            assertThat(local.goodbye().getCode()).isEqualTo(Failure.Code.CODE_UNAVAILABLE);
            until("the player without a front has been let go", () -> !isOnline(second, localId));
            long newBoar = spawnBoar(second.host(), "meadow", 64);
            awaitSeeing(ann, newBoar);
            awaitSeeing(observer, newBoar);
            assertThat(ann.scope().entity(boar)).isPresent();
            assertThat(frames).filteredOn(Frame::getReset).hasSize(1);

            TestServer third = cluster.addNode();
            String dungeon = createDungeon(cluster, third, "safe-");
            var safe = third.player("safe");
            done(safe.travel(dungeon));
            done(ann.travel(dungeon));
            var lost = third.raw("lost", Role.PLAYER);
            lost.welcome();
            var watcher = third.host();
            done(watcher.subscribe(watchOf("meadow")));

            cluster.fence(second);

            assertThat(lost.goodbye().getCode()).isEqualTo(Failure.Code.CODE_UNAVAILABLE);
            long annId = ann.scope().welcome().getPlayer();
            until("the player whose front is lost has been let go", () -> !isOnline(third, annId));
            assertThat(cluster.nodeOf("meadow")).isSameAs(third);
            awaitSeeing(watcher, spawnBoar(watcher, "meadow", 64));
            done(safe.travel("meadow"));
        }
    }
}
