import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A baseline that measures the cost of the sockets alone. Each side does one read and one write for each client, 20
 * times a second.
 */
public final class Floor {
    private static final String HOST = "127.0.0.1";
    private static final long TICK_NANOS = 50_000_000;
    private static final int POSE_BYTES = 30;
    private static final int FRAME_BYTES = 100;

    private final List<SocketChannel> channels = new ArrayList<>();
    private final ByteBuffer incoming = ByteBuffer.allocateDirect(4096);
    private final List<Double> tickMs = new ArrayList<>();
    private long bytesRead;

    public static void main(String[] args) throws IOException {
        int players = Integer.parseInt(args[1]);
        if (args[0].equals("server")) {
            new Floor().serve(players);
        } else {
            new Floor().play(players, Integer.parseInt(args[2]));
        }
    }

    private void serve(int players) throws IOException {
        try (var listener = ServerSocketChannel.open().bind(new InetSocketAddress(HOST, 0), players)) {
            answerRunner("{\"port\":" + listener.socket().getLocalPort() + "}", this::takeTicks);
            while (channels.size() < players) {
                add(listener.accept());
            }
        }
        tickForever(ByteBuffer.allocateDirect(FRAME_BYTES));
    }

    private void play(int players, int port) throws IOException {
        while (channels.size() < players) {
            add(SocketChannel.open(new InetSocketAddress(HOST, port)));
        }
        answerRunner("{}", this::takeBytes);
        tickForever(ByteBuffer.allocateDirect(POSE_BYTES));
    }

    private void add(SocketChannel channel) throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
        channels.add(channel);
    }

    private void tickForever(ByteBuffer message) throws IOException {
        for (long due = System.nanoTime(); ; due += TICK_NANOS) {
            while (due - System.nanoTime() > 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            tick(message);
        }
    }

    private synchronized void tick(ByteBuffer message) throws IOException {
        long start = System.nanoTime();
        for (var channel : channels) {
            int count = channel.read(incoming.clear());
            if (count < 0) {
                throw new EOFException("The other side left.");
            }
            bytesRead += count;
            channel.write(message.clear());
        }
        tickMs.add((System.nanoTime() - start) / 1e6);
    }

    private synchronized String takeTicks() {
        String report = "{\"tickMs\":" + tickMs + "}";
        tickMs.clear();
        return report;
    }

    private synchronized String takeBytes() {
        String report = "{\"bytes\":" + bytesRead + "}";
        bytesRead = 0;
        return report;
    }

    /** Says that this process is ready, then answers each line from {@code run.js} with a report. */
    private static void answerRunner(String ready, Supplier<String> report) {
        var thread = new Thread(() -> {
            System.out.println(ready);
            for (var requests = new Scanner(System.in); requests.hasNextLine(); requests.nextLine()) {
                System.out.println(report.get());
            }
            System.exit(0);
        });
        thread.setDaemon(true);
        thread.start();
    }
}
