package dev.teem.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.Ping;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Welcome;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The client's state machine across its connections: it connects, sends Hello, pings, dispatches server messages and
 * reconnects with back-off. Used only on its event loop, except where a method says otherwise.
 */
final class Session implements Connection.Handler {
    private static final Set<Code> NO_RECONNECT_CODES =
            Set.of(Code.CODE_REPLACED, Code.CODE_UNAUTHENTICATED, Code.CODE_FORBIDDEN);
    private static final long PING_MILLIS = 5_000;
    private static final long FIRST_RETRY_MILLIS = 250;
    private static final long MAX_RETRY_MILLIS = 15_000;

    private final ClientSettings settings;
    private final Scope scope;
    private final Listeners listeners;
    private final ResumeState resumeState;
    private final PendingRequests requests = new PendingRequests();
    private final ServerClock clock = new ServerClock();
    private final AtomicLong bytesReceived = new AtomicLong();
    private CompletableFuture<Welcome> welcomed = new CompletableFuture<>();
    private @Nullable Connection connection;
    /** The heartbeat while there is a connection, and the retry while there is none. */
    private @Nullable Future<?> timer;

    private @Nullable TeemException ended;
    private volatile boolean online;
    private boolean started;
    private boolean everOnline;
    private long retryMillis = FIRST_RETRY_MILLIS;
    private long lastReadNanos;

    Session(ClientSettings settings, Scope scope, Listeners listeners) {
        this.settings = settings;
        this.scope = scope;
        this.listeners = listeners;
        this.resumeState = new ResumeState(this::request, this::isOnline, listeners);
    }

    /** Safe to call on any thread. */
    boolean isOnline() {
        return online;
    }

    /** Safe to call on any thread. */
    long bytesReceived() {
        return bytesReceived.get();
    }

    /** Safe to call on any thread. */
    double estimatedTick() {
        return clock.tickAt(System.nanoTime());
    }

    ResumeState resumeState() {
        return resumeState;
    }

    CompletableFuture<Welcome> connect() {
        if (ended != null) {
            return CompletableFuture.failedFuture(ended);
        }
        if (!started) {
            started = true;
            openConnection();
        }
        return welcomed;
    }

    CompletableFuture<Reply> request(ClientMessage message) {
        if (!online) {
            return CompletableFuture.failedFuture(ended == null ? TeemException.unavailable("not connected") : ended);
        }
        var answer = new CompletableFuture<Reply>();
        send(message.toBuilder().setRequestId(requests.add(answer)).build());
        return answer;
    }

    void send(ClientMessage message) {
        if (online && connection != null) {
            connection.send(message);
        }
    }

    void close() {
        if (ended == null) {
            end(TeemException.unavailable("the client is closed"));
        }
    }

    @Override
    public void onOpened() {
        if (connection != null) {
            connection.send(
                    ClientMessage.newBuilder().setHello(settings.hello().get()).build());
        }
    }

    @Override
    public void onBytesRead(int bytes) {
        bytesReceived.addAndGet(bytes);
        lastReadNanos = System.nanoTime();
    }

    @Override
    public void onMessage(ServerMessage message) {
        Map<String, ByteString> dataBefore = scope.data();
        Frame frame;
        try {
            frame = PackedMotions.unpack(message.getFrame());
            if (message.hasFrame()) {
                scope.apply(frame);
            } else {
                scope.apply(message);
            }
        } catch (IllegalStateException e) {
            onConnectionLost(new TeemException(Code.CODE_MALFORMED, String.valueOf(e.getMessage()), e));
            return;
        }
        switch (message.getBodyCase()) {
            case WELCOME -> onWelcome(message.getWelcome());
            case FRAME -> onFrame(frame, dataBefore);
            case CATALOG -> listeners.notifyEach(listener -> listener.onCatalog(message.getCatalog()));
            case REPLY -> requests.complete(message.getReply());
            case GOODBYE ->
                onConnectionLost(new TeemException(message.getGoodbye().getFailure()));
            default -> {}
        }
    }

    @Override
    public void onConnectionLost(TeemException cause) {
        boolean again = settings.reconnects()
                && everOnline
                && !NO_RECONNECT_CODES.contains(cause.code())
                && !settings.loop().isShuttingDown();
        if (again) {
            closeConnection();
            scheduleRetry();
            requests.failAll(cause);
        } else {
            end(cause);
        }
        listeners.notifyEach(listener -> listener.onDisconnected(cause, again));
    }

    private void openConnection() {
        lastReadNanos = System.nanoTime();
        long every = Math.min(PING_MILLIS, settings.timeout().toMillis() / 3 + 1);
        timer = settings.loop().scheduleWithFixedDelay(this::heartbeat, every, every, MILLISECONDS);
        connection = new Connection(settings, this);
        connection.open();
    }

    private void heartbeat() {
        if (System.nanoTime() - lastReadNanos > settings.timeout().toNanos()) {
            String silence = "the server was silent for " + settings.timeout().toMillis() + " ms";
            onConnectionLost(new TeemException(Code.CODE_TIMEOUT, silence, null));
        } else if (online) {
            // Reset the back-off here and not at the Welcome, so that a server that admits and then drops everyone is
            // not hammered.
            retryMillis = FIRST_RETRY_MILLIS;
            send(ClientMessage.newBuilder().setPing(Ping.getDefaultInstance()).build());
        }
    }

    private void onWelcome(Welcome welcome) {
        clock.start(welcome.getTick(), welcome.getTickRate(), lastReadNanos);
        online = true;
        everOnline = true;
        resumeState.restore();
        listeners.notifyEach(listener -> listener.onConnected(welcome));
        welcomed.complete(welcome);
    }

    private void onFrame(Frame frame, Map<String, ByteString> dataBefore) {
        clock.observe(frame.getTick(), lastReadNanos);
        listeners.notifyEach(listener -> listener.onFrame(frame));
        if (frame.getReset() || frame.getDataCount() > 0) {
            reportDataChanges(dataBefore, scope.data());
        }
        for (HostEvent event : frame.getEventsList()) {
            resumeState.deliver(event);
        }
    }

    private void reportDataChanges(Map<String, ByteString> before, Map<String, ByteString> after) {
        var names = new TreeSet<>(before.keySet());
        names.addAll(after.keySet());
        for (String name : names) {
            ByteString value = after.getOrDefault(name, ByteString.EMPTY);
            if (!value.equals(before.getOrDefault(name, ByteString.EMPTY))) {
                listeners.notifyEach(listener -> listener.onDataChanged(name, value));
            }
        }
    }

    /** The wait is drawn at random, so that a restarted server's clients do not all return together. */
    private void scheduleRetry() {
        if (welcomed.isDone()) {
            welcomed = new CompletableFuture<>();
        }
        long wait = ThreadLocalRandom.current().nextLong(retryMillis / 2, retryMillis);
        retryMillis = Math.min(MAX_RETRY_MILLIS, retryMillis * 2);
        timer = settings.loop().schedule(this::openConnection, wait, MILLISECONDS);
    }

    private void end(TeemException cause) {
        ended = cause;
        closeConnection();
        requests.failAll(cause);
        welcomed.completeExceptionally(cause);
    }

    private void closeConnection() {
        online = false;
        if (timer != null) {
            timer.cancel(false);
        }
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
