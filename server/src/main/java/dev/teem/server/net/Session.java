package dev.teem.server.net;

import dev.teem.content.Plural;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.auth.Role;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Manages one socket from accept to close: when reading pauses, how long the client may be idle, and how the connection
 * ends. The {@link Dialogue} interprets the messages. Event loop only, unless a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do about a close that fails.
final class Session extends ChannelInboundHandlerAdapter {
    private static final Logger log = LoggerFactory.getLogger(Session.class);

    final Lane lane;
    final Channel channel;
    final Intake intake;
    final Backlog backlog;
    private final Gateway gateway;
    private final Dialogue dialogue;
    private final boolean seated;
    private final RateLimit rate;
    /** Messages that had been read already when reading paused. */
    private final ArrayDeque<byte[]> held = new ArrayDeque<>(0);

    private final AtomicBoolean wantsResume = new AtomicBoolean();
    /** Whether the TLS and WebSocket handshakes are over, so that a Goodbye would be understood. */
    private boolean ready;

    private boolean paused;
    private boolean closing;
    private boolean host;
    private long heardNanos;
    private @Nullable Farewell farewell;

    Session(Gateway gateway, Lane lane, Channel channel, Framing framing) {
        this.gateway = gateway;
        this.lane = lane;
        this.channel = channel;
        heardNanos = lane.clock.nowNanos();
        rate = new RateLimit(gateway.limits.input(), heardNanos, lane.clock.stalledNanos());
        intake = new Intake(gateway.limits.input(), gateway.playerPool, () -> lane.execute(this::resume));
        backlog = new Backlog(this, channel, framing, gateway);
        dialogue = new Dialogue(gateway, this);
        seated = gateway.seats.take(this);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (backlog.framing == Framing.TCP && gateway.tls == null) {
            ready();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent tls && tls.isSuccess() && backlog.framing == Framing.TCP) {
            ready();
        }
    }

    void ready() {
        ready = true;
        if (gateway.isStopping()) {
            stop();
        } else if (!seated) {
            String full =
                    "the server is full: its limit is " + Plural.count(gateway.limits.maxConnections(), "connection");
            close(Failures.of(Code.CODE_UNAVAILABLE, full), Disconnect.FULL);
        }
    }

    /**
     * Closes this session to free its slot for a newer connection. The socket closes at once, since it is a scarce
     * resource too.
     */
    void makeWay() {
        String why = "silence: no Hello yet, and the server is full and needs the room for another connection";
        close(Failures.of(Code.CODE_TIMEOUT, why), Disconnect.FULL);
        hangUp();
    }

    /** Checks a message's length before its bytes are buffered. Returns false if the decoder must stop decoding. */
    boolean accepts(long messageBytes) {
        int limit = intake.messageBytes();
        if (!closing && (messageBytes < 0 || messageBytes > limit)) {
            String message = "the size limit of a message is " + Failures.size(limit) + " (" + limit + " bytes)";
            close(Failures.limit(dialogue.isAdmitted() ? message : message + " before Welcome"), Disconnect.OVERSIZED);
        } else if (!closing) {
            intake.expect(messageBytes);
            if (!paused && !intake.tryReserveArriving()) {
                pause();
            }
        }
        return !closing;
    }

    /**
     * Counts a message or a control frame against the rate limit, and restarts an authenticated client's idle timeout.
     * Returns false if the connection is closing.
     */
    boolean heard() {
        long now = advanceRate();
        if (dialogue.isAdmitted()) {
            heardNanos = now;
        }
        if (!host && !rate.count()) {
            Limits.Input limits = gateway.limits.input();
            String message =
                    "the rate limit is " + Plural.count(limits.perSecond(), "message") + " a second, with bursts of ";
            close(Failures.limit(message + limits.burst()), Disconnect.FLOODING);
        }
        return !closing;
    }

    private long advanceRate() {
        long now = lane.clock.nowNanos();
        rate.advance(now, lane.clock.stalledNanos(), paused);
        return now;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            intake.arrived();
            boolean isHello = !dialogue.isAdmitted() && !dialogue.isAwaitingVerdict();
            if (closing || (!isHello && !heard())) {
                return;
            }
            if (paused) {
                held.add(ByteBufUtil.getBytes(bytes));
                return;
            }
            int length = bytes.readableBytes();
            byte[] array = length <= lane.scratch.length ? lane.scratch : new byte[length];
            bytes.readBytes(array, 0, length);
            if (dialogue.take(array, length)) {
                intake.releaseArrived();
            } else {
                held.add(length > lane.scratch.length ? array : Arrays.copyOf(array, length));
            }
            if (!closing && (!held.isEmpty() || mustWait())) {
                pause();
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        backlog.flushAnswers();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            // Later, because this is called from inside a flush.
            lane.execute(backlog::flush);
        }
    }

    /** Any thread. */
    void finished(int bytes) {
        intake.finish(bytes);
        if (wantsResume.get() && wantsResume.compareAndSet(true, false)) {
            lane.execute(this::resume);
        }
    }

    /** Applies the role's limits, and starts the idle timeout of an authenticated connection. */
    void admit(Role role) {
        host = role.mayHost();
        intake.admit(host ? gateway.hostPool : gateway.playerPool);
        heardNanos = lane.clock.nowNanos();
        if (host) {
            ReadBuffers.allowHost(channel);
            backlog.markAsHost();
        }
    }

    private boolean mustWait() {
        return dialogue.isAwaitingVerdict() || intake.isFull() || (host && backlog.isBehind());
    }

    private void pause() {
        advanceRate();
        paused = true;
        channel.config().setAutoRead(false);
        wantsResume.set(true);
    }

    void resume() {
        if (!paused || closing) {
            return;
        }
        wantsResume.set(true);
        boolean hasRoom = true;
        while (hasRoom && !held.isEmpty() && !closing && !mustWait()) {
            hasRoom = takeHeld();
        }
        backlog.flushAnswers();
        if (held.isEmpty()) {
            intake.releaseArrived();
            intake.stopWaitingToParse();
        }
        if (closing || mustWait()) {
            intake.stopWaiting();
        } else if (held.isEmpty() && intake.tryReserveArriving()) {
            intake.stopWaiting();
            advanceRate();
            paused = false;
            wantsResume.set(false);
            channel.config().setAutoRead(true);
        }
    }

    /** Returns false if the oldest held message must go on waiting. */
    private boolean takeHeld() {
        byte[] message = held.remove();
        boolean taken = dialogue.take(message, message.length);
        if (!taken) {
            held.addFirst(message);
        }
        return taken;
    }

    /** Returns whether the client may be silent because it is waiting for the server. */
    private boolean waitsOnServer() {
        return paused
                || (dialogue.isAdmitted()
                        && (!backlog.isWelcomed() || intake.hasUnfinished() || gateway.isTickStalled()));
    }

    void sweep(long nowNanos) {
        if (closing) {
            if (farewell != null) {
                farewell.sweep(nowNanos);
            }
            return;
        }
        backlog.sweep(nowNanos);
        boolean admitted = dialogue.isAdmitted();
        if (waitsOnServer()) {
            heardNanos = nowNanos;
            resume();
        }
        Limits.Silence silence = gateway.limits.silence();
        Duration limit = admitted ? silence.afterHello() : silence.beforeHello();
        if (nowNanos - heardNanos >= limit.toNanos()) {
            String message = "silence: no " + (admitted ? "message" : "Hello") + " within " + Failures.time(limit);
            close(Failures.of(Code.CODE_TIMEOUT, message), Disconnect.SILENT);
        }
    }

    void stop() {
        close(Failures.of(Code.CODE_UNAVAILABLE, "the server is stopping"), Disconnect.UNAVAILABLE);
    }

    void close(Failure failure, Disconnect reason) {
        if (closing) {
            return;
        }
        log.debug("Closing {}: {}", channel.remoteAddress(), reason.label());
        end(reason, reason != Disconnect.SLOW);
        if (ready) {
            ByteBuf goodbye = Farewell.goodbye(backlog.framing, failure);
            gateway.traffic().sent(goodbye.readableBytes());
            farewell = Farewell.say(channel, lane.clock, goodbye, gateway.isStopping());
        } else {
            channel.close();
        }
    }

    /** Answers a client's request to close the connection. */
    void leave(ByteBuf lastBytes) {
        left();
        if (farewell == null) {
            farewell = Farewell.say(channel, lane.clock, lastBytes, true);
        } else {
            lastBytes.release();
        }
    }

    /**
     * Ends the session after the client has left. Messages that it sent earlier are still handled, as far as the shared
     * budget allows.
     */
    private void left() {
        boolean hasRoom = true;
        while (hasRoom && !held.isEmpty() && !closing && dialogue.isAdmitted()) {
            hasRoom = takeHeld();
        }
        if (!closing) {
            end(Disconnect.LEFT, false);
        }
    }

    /** Closes the socket now, without waiting for the TLS close_notify. */
    void hangUp() {
        Farewell.hangUp(channel);
    }

    boolean isClosing() {
        return closing;
    }

    boolean isGone() {
        return closing && !channel.isOpen();
    }

    private void end(Disconnect reason, boolean keepOutput) {
        closing = true;
        held.clear();
        backlog.end(keepOutput);
        intake.close();
        gateway.seats.free(this);
        gateway.traffic().disconnected(reason);
        dialogue.end();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        left();
        backlog.release();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable fault) {
        if (fault instanceof CorruptedWebSocketFrameException) {
            close(Failures.malformed("the bytes are not a valid WebSocket frame"), Disconnect.MALFORMED);
        } else if (fault instanceof DecoderException && fault.getCause() instanceof IOException) {
            // TLS has failed, so no Goodbye can be sent.
            ready = false;
            close(Failures.malformed("the bytes are not valid TLS"), Disconnect.MALFORMED);
        } else if (fault instanceof IOException) {
            hangUp();
        } else if (!closing) {
            log.error("Closing {} after a fault of the server's", channel.remoteAddress(), fault);
            close(Failures.of(Code.CODE_UNAVAILABLE, "the server failed to handle a message"), Disconnect.ERROR);
        }
    }
}
