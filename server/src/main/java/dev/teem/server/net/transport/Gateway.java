package dev.teem.server.net.transport;

import dev.teem.server.auth.Authenticator;
import dev.teem.server.net.tls.Tls;
import io.netty.channel.Channel;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.util.concurrent.EventExecutor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Accepts game clients over TCP and WebSocket, and connects them to the tick thread. Each tick drains the
 * {@link #inbox}, publishes its number, fills the {@link #outbox} and flushes it. The gateway does not own the event
 * loops or the TLS configuration, which outlive it.
 */
public final class Gateway implements AutoCloseable {
    /**
     * How many sockets beyond the connection limit may stay open to receive their Goodbye. Each further socket replaces
     * a closing one, or is closed at once.
     */
    private static final int MAX_EXTRA_SOCKETS = 1024;

    private static final int MAX_UPGRADE_BODY_BYTES = 1024;
    private static final long GOODBYE_TIMEOUT_MILLIS = 1000;
    private static final long FORCE_CLOSE_TIMEOUT_MILLIS = 300;

    final Authenticator authenticator;
    final @Nullable Tls tls;
    final GatewayLimits limits;
    final SendQueueLimiter sendLimiter;
    final ConnectionSlots slots;
    final InboundLimiter.Pool hostPool;
    final InboundLimiter.Pool playerPool;

    private final EventLoops loops;
    private final List<EventLoopSessions> loopSessions = new ArrayList<>();
    private final List<Channel> listeners = new CopyOnWriteArrayList<>();
    private final Inbox inbox = new Inbox();
    private final Outbox outbox;
    private final GatewayStats stats = new GatewayStats();
    private final AtomicInteger sockets = new AtomicInteger();
    private final AtomicLong lastId = new AtomicLong();
    private volatile long tick;
    private volatile boolean ticking;
    private volatile boolean stopping;
    private volatile Runnable onFirstSocket = () -> {};

    /** Creates a gateway without opening any port. */
    public Gateway(EventLoops loops, Authenticator authenticator, @Nullable Tls tls, GatewayLimits limits) {
        this(loops, loops.group(), authenticator, tls, limits);
    }

    /**
     * Creates a gateway that tracks sessions on each of {@code eventLoopList}, which must be the event loops that run its
     * channels.
     */
    Gateway(
            EventLoops loops,
            Iterable<EventExecutor> eventLoopList,
            Authenticator authenticator,
            @Nullable Tls tls,
            GatewayLimits limits) {
        this.loops = loops;
        this.authenticator = authenticator;
        this.tls = tls;
        this.limits = limits;
        sendLimiter = new SendQueueLimiter(limits.output().totalBytes());
        eventLoopList.forEach(loop -> loopSessions.add(new EventLoopSessions(loopSessions.size(), (EventLoop) loop)));
        outbox = new Outbox(loopSessions, sendLimiter);
        slots = new ConnectionSlots(limits, stats);
        hostPool = InboundLimiter.Pool.forHosts(limits);
        playerPool = InboundLimiter.Pool.forPlayers(limits);
    }

    /**
     * Starts to accept TCP clients, and returns the bound address.
     *
     * @throws IOException with one line for the operator
     */
    public InetSocketAddress listenTcp(String host, int port) throws IOException {
        return listen("TCP", host, port, Framing.TCP);
    }

    /** As {@link #listenTcp}, for WebSocket clients. */
    public InetSocketAddress listenWebSocket(String host, int port) throws IOException {
        return listen("WebSocket", host, port, Framing.WEB_SOCKET);
    }

    public Inbox inbox() {
        return inbox;
    }

    public Outbox outbox() {
        return outbox;
    }

    public GatewayLimits limits() {
        return limits;
    }

    public GatewayStats stats() {
        return stats;
    }

    /** Sets the tick number that pongs and the gateway's own replies carry. */
    public void publishTick(long tick) {
        this.tick = tick;
    }

    public boolean hasSockets() {
        return sockets.get() > 0;
    }

    /** Sets a listener that runs on an event loop whenever {@link #hasSockets} becomes true. */
    public void onFirstSocket(Runnable listener) {
        onFirstSocket = listener;
    }

    /** Tells the event loops when the inbox will next be drained, in {@link System#nanoTime} time. */
    public void expectTick(long dueNanos) {
        loops.expectTick(dueNanos);
        ticking = true;
    }

    /**
     * Sends every client a Goodbye after its flushed output, and returns within 1.5 s whether or not they read it. The
     * inbox then holds a {@code Closed} for each connection. Do not call it on an event loop.
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The wait below covers the listeners.
    public void close() {
        stopping = true;
        listeners.forEach(Channel::close);
        loopSessions.forEach(sessionsOfLoop -> sessionsOfLoop.execute(sessionsOfLoop::stopAll));
        awaitNoSockets(GOODBYE_TIMEOUT_MILLIS);
        loopSessions.forEach(sessionsOfLoop -> sessionsOfLoop.execute(sessionsOfLoop::forceCloseAll));
        awaitNoSockets(FORCE_CLOSE_TIMEOUT_MILLIS);
    }

    public long tick() {
        return tick;
    }

    /** Whether the tick that was expected is long overdue. */
    boolean isTickStalled() {
        return ticking && System.nanoTime() - loops.nextTickNanos() > LoopClock.STALL_NANOS;
    }

    /** Returns a connection id that has not been used. */
    public long nextId() {
        return lastId.incrementAndGet();
    }

    boolean isStopping() {
        return stopping;
    }

    private InetSocketAddress listen(String purpose, String host, int port, Framing framing) throws IOException {
        Channel listener = loops.listen(purpose, host, port, socket -> accept(socket, framing));
        listeners.add(listener);
        return (InetSocketAddress) listener.localAddress();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void accept(DuplexChannel socket, Framing framing) {
        socket.closeFuture().addListener(closed -> sockets.decrementAndGet());
        EventLoopSessions sessionsOfLoop = loopSessions.stream()
                .filter(candidate -> candidate.eventLoop.inEventLoop())
                .findFirst()
                .orElseThrow();
        int open = sockets.incrementAndGet();
        if (open == 1) {
            onFirstSocket.run();
        } else if (open - MAX_EXTRA_SOCKETS > limits.maxConnections() && !sessionsOfLoop.forceCloseOneClosing()) {
            stats.recordDisconnect(Disconnect.FULL);
            socket.close();
            return;
        }

        var session = new SocketSession(this, sessionsOfLoop, socket, framing);
        sessionsOfLoop.add(session);
        ReadBuffers.limit(socket);
        ChannelPipeline pipeline = socket.pipeline().addLast(ReadGate.INSTANCE);
        if (tls != null) {
            pipeline.addLast(tls.newHandler(socket.alloc()));
        }
        if (framing == Framing.TCP) {
            pipeline.addLast(new VarintMessageDecoder(session));
        } else {
            pipeline.addLast(
                    HttpCodecs.newServerCodec(),
                    new HttpObjectAggregator(MAX_UPGRADE_BODY_BYTES),
                    new WebSocketUpgrade(session));
        }
        pipeline.addLast(session);
    }

    private void awaitNoSockets(long millis) {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (isAnyOpen() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
        }
    }

    private boolean isAnyOpen() {
        return hasSockets() || listeners.stream().anyMatch(Channel::isOpen);
    }
}
