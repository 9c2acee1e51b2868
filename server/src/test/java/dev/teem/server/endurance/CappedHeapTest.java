package dev.teem.server.endurance;

import static dev.teem.server.runtime.MessageText.message;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.runtime.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every kind of bad neighbor at once, against the real process with its real limits and little memory. */
class CappedHeapTest {
    private static final int MAX_CONNECTIONS = 200;
    private static final int SLOW_READERS = 3;
    private static final int FLOODERS = 4;
    private static final int HALF_OPEN = 20;
    private static final int SIGNALS_A_BATCH = 100;
    private static final int SIGNAL_BYTES = 4000;
    /** For each slow reader, and more in all than the server's direct memory. */
    private static final int OFFERED_BYTES = 24 << 20;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Peer> peers = new CopyOnWriteArrayList<>();
    private TeemProcess teem;
    private volatile boolean over;

    @AfterEach
    void stop() throws IOException {
        over = true;
        for (Peer peer : peers) {
            peer.close();
        }
        threads.shutdownNow();
        if (teem != null) {
            teem.close();
        }
    }

    @Test
    @Timeout(120)
    void aBystanderMissesNoTickAndPingsKeepAFullServersSeats(@TempDir Path folder) throws Exception {
        serve(folder);
        Peer bystander = connect(teem.port());
        Welcome welcome = bystander.hello("bystander", Role.PLAYER).getWelcome();
        Future<Integer> views = threads.submit(() -> look(bystander, welcome));

        var troubles = new ArrayList<Callable<?>>();
        for (int i = 0; i < SLOW_READERS; i++) {
            troubles.add(slowReader("slow-" + i));
        }
        for (int i = 0; i < FLOODERS; i++) {
            troubles.add(flooder("flooder-" + i));
        }
        troubles.add(deafHost());
        for (int i = 0; i < HALF_OPEN; i++) {
            troubles.add(halfOpen("half-" + i));
        }
        List<Peer> idlers = takeEverySeat();
        // It came in last, so by the time that it is closed, the others have outlasted the limit on silence.
        troubles.add(silent(idlers.remove(idlers.size() - 1)));
        int firstIdlers = idlers.size();
        Future<?> pings = threads.submit(() -> keepAlive(idlers));
        for (Future<?> trouble : troubles.stream().map(threads::submit).toList()) {
            trouble.get();
        }
        over = true;

        pings.get();
        assertThat(views.get()).as("the bystander's Views").isGreaterThan(10);
        assertThat(idlers)
                .as("the idlers, with those who took the seats that were freed")
                .hasSizeGreaterThanOrEqualTo(firstIdlers + FLOODERS + SLOW_READERS);
        assertThat(teem.terminate()).as(teem.output()).isZero();
        assertThat(teem.output()).doesNotContain("ERROR", "OutOf");
    }

    private void serve(Path folder) throws IOException {
        Path content = Files.createDirectory(folder.resolve("content"));
        Files.writeString(content.resolve("world.yaml"), TestServer.MEADOW.replace("tick_rate: 100", "tick_rate: 20"));
        teem = TeemProcess.serve(
                TeemProcess.shippedJvmOptions("-Xmx64m", "-XX:MaxDirectMemorySize=64m", "-XX:TieredStopAtLevel=1"),
                folder.resolve("data"),
                "--content=" + content,
                "--max-connections=" + MAX_CONNECTIONS);
    }

    private Peer connect(int port) throws IOException {
        var peer = new Peer(port);
        peers.add(peer);
        return peer;
    }

    private Peer admit(String name, Role role) throws IOException {
        Peer peer = connect(teem.port());
        assertThat(peer.hello(name, role).hasWelcome()).isTrue();
        return peer;
    }

    /**
     * Sends one View after another, and gives their number. A Ping follows each, whose Pong names the last tick that had
     * ended when both were in. The next tick may have begun already, so the one after it must answer at the latest.
     */
    private int look(Peer bystander, Welcome welcome) throws IOException {
        bystander.send(message("subscribe {radius: 1}"));
        int seq = 0;
        while (!over) {
            var view = message(
                    "view {seq: %d warp_id: %d yaw: %d}",
                    ++seq, welcome.getWarp().getId(), seq % 180);
            view.getViewBuilder().setFeet(welcome.getWarp().getFeet());
            bystander.send(view, message("ping {}"));
            int sent = seq;
            Predicate<ServerMessage> answer =
                    heard -> heard.hasPong() || heard.getFrame().getViewSeq() == sent;
            ServerMessage first = bystander.readUpTo(answer);
            ServerMessage second = bystander.readUpTo(answer.and(heard -> heard.hasPong() != first.hasPong()));
            Frame frame = (first.hasFrame() ? first : second).getFrame();
            long arrived = (first.hasPong() ? first : second).getPong().getTick();
            assertThat(frame.getTick())
                    .as("the tick that answered View %d", seq)
                    .isLessThanOrEqualTo(arrived + 2);
            assertThat(frame.getReset() && seq > 1).as("a reset").isFalse();
        }
        return seq;
    }

    /** A player who goes on sending and reads nothing of what a host sends them, until the server has given up on them. */
    private Callable<?> slowReader(String name) throws IOException {
        Peer reader = connect(teem.port());
        long player = reader.hello(name, Role.PLAYER).getWelcome().getPlayer();
        Peer host = admit(name + "-host", Role.HOST);
        var batch = message("request_id: 1");
        var signal = message("signal {player: %d topic: 'news'}", player)
                .getSignalBuilder()
                .setPayload(ByteString.copyFrom(new byte[SIGNAL_BYTES]));
        for (int i = 0; i < SIGNALS_A_BATCH; i++) {
            batch.getHostBuilder().addCommandsBuilder().setSignal(signal);
        }
        return () -> {
            boolean present = true;
            for (int sent = 0; present && sent < OFFERED_BYTES; sent += SIGNALS_A_BATCH * SIGNAL_BYTES) {
                reader.send(message("ping {}"));
                host.send(batch);
                present = !host.readUpTo(ServerMessage::hasReply)
                        .getReply()
                        .getResults(0)
                        .hasFailure();
            }
            assertThat(present).as("whether %s is still in the world", name).isFalse();
            return null;
        };
    }

    private Callable<?> flooder(String name) throws IOException {
        Peer flooder = admit(name, Role.PLAYER);
        return () -> {
            flooder.send(Peer.bytesOf(50_000, message("attack {target: 1}")));
            assertThat(flooder.goodbye().getMessage()).contains("rate limit");
            return null;
        };
    }

    /** A host has no rate limit. This one asks and asks without reading, so the server must stop reading from it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its sender is blocked until the socket closes.
    private Callable<?> deafHost() throws IOException {
        Peer host = admit("deaf", Role.HOST);
        byte[] pings = Peer.bytesOf(10_000, message("request_id: 1 ping {nonce: %d}", Long.MAX_VALUE));
        return () -> threads.submit(() -> {
            while (!over) {
                host.send(pings);
            }
            return null;
        });
    }

    /** One that never speaks, one that stops in its upgrade, and one that stops just short of a large message's end. */
    private Callable<?> halfOpen(String name) throws IOException {
        Peer stalled = admit(name, Role.OBSERVER);
        byte[] large = Peer.bytesOf(1, message("travel {space: '%s'}", "x".repeat(60_000)));
        stalled.send(Arrays.copyOf(large, large.length - 1));
        Peer mute = connect(teem.port());
        Peer upgrading = connect(teem.wsPort());
        upgrading.send("GET / HTTP/1.1\r\nHost:".getBytes(UTF_8));
        return () -> {
            assertThat(mute.goodbye().getCode()).isEqualTo(Failure.Code.CODE_TIMEOUT);
            assertThat(upgrading.isHungUpOn()).isTrue();
            return null;
        };
    }

    private static Callable<?> silent(Peer admitted) {
        return () -> assertThat(admitted.goodbye().getMessage()).contains("no message within 30 s");
    }

    private List<Peer> takeEverySeat() throws IOException {
        var idlers = new ArrayList<Peer>();
        while (true) {
            Peer idler = connect(teem.port());
            ServerMessage answer = idler.hello("idler-" + peers.size(), Role.OBSERVER);
            if (!answer.hasWelcome()) {
                assertThat(answer.getGoodbye().getFailure().getMessage()).contains("full");
                assertThat(peers).hasSizeGreaterThan(MAX_CONNECTIONS);
                return idlers;
            }
            idlers.add(idler);
            assertThat(idlers).hasSizeLessThan(MAX_CONNECTIONS);
        }
    }

    /** Keeps the server full, and every idler's seat. The last round begins after all troubles are over. */
    private Void keepAlive(List<Peer> idlers) throws IOException, InterruptedException {
        boolean last;
        do {
            Thread.sleep(500);
            last = over;
            idlers.addAll(takeEverySeat());
            for (Peer idler : idlers) {
                idler.send(message("ping {}"));
            }
            for (Peer idler : idlers) {
                idler.readUpTo(ServerMessage::hasPong);
            }
        } while (!last);
        return null;
    }
}
