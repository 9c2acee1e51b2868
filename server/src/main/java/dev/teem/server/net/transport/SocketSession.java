package dev.teem.server.net.transport;

import dev.teem.content.Plural;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.auth.Role;
import dev.teem.server.net.validation.Failures;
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
 * ends. The {@link ProtocolHandler} interprets the messages. Event loop only, unless a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do about a close that fails.
final class SocketSession extends ChannelInboundHandlerAdapter {
    private static final Logger log = LoggerFactory.getLogger(SocketSession.class);

    final EventLoopSessions loop;
    final Channel channel;
    final InboundLimiter limiter;
    final SendQueue sendQueue;
    private final Gateway gateway;
    private final ProtocolHandler handler;
    private final boolean hasSlot;
    private final RateLimit rate;
    /** Messages that had been read already when reading paused. */
    private final ArrayDeque<byte[]> heldMessages = new ArrayDeque<>(0);

    private final AtomicBoolean wantsResume = new AtomicBoolean();
    /** Whether the TLS and WebSocket handshakes are over, so that a Goodbye would be understood. */
    private boolean ready;

    private boolean paused;
    private boolean closing;
    private boolean host;
    private long lastReceivedNanos;
    private @Nullable GracefulClose gracefulClose;

    SocketSession(Gateway gateway, EventLoopSessions loop, Channel channel, Framing framing) {
        this.gateway = gateway;
        this.loop = loop;
        this.channel = channel;
        lastReceivedNanos = loop.clock.nowNanos();
        rate = new RateLimit(gateway.limits.input(), lastReceivedNanos, loop.clock.stalledNanos());
        limiter = new InboundLimiter(gateway.limits.input(), gateway.playerPool, () -> loop.execute(this::resume));
        sendQueue = new SendQueue(this, channel, framing, gateway);
        handler = new ProtocolHandler(gateway, this);
        hasSlot = gateway.slots.tryAcquire(this);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (sendQueue.framing == Framing.TCP && gateway.tls == null) {
            onHandshakeComplete();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent tls && tls.isSuccess() && sendQueue.framing == Framing.TCP) {
            onHandshakeComplete();
        }
    }

    void onHandshakeComplete() {
        ready = true;
        if (gateway.isStopping()) {
            stop();
        } else if (!hasSlot) {
            String full =
                    "the server is full: its limit is " + Plural.count(gateway.limits.maxConnections(), "connection");
            close(Failures.of(Code.CODE_UNAVAILABLE, full), Disconnect.FULL);
        }
    }

    /**
     * Closes this session to free its slot for a newer connection. The socket closes at once, since it is a scarce
     * resource too.
     */
    void evictForNewConnection() {
        String why = "silence: no Hello yet, and the server is full and needs the room for another connection";
        close(Failures.of(Code.CODE_TIMEOUT, why), Disconnect.FULL);
        closeNow();
    }

    /** Checks a message's length before its bytes are buffered. Returns false if the decoder must stop decoding. */
    boolean acceptMessageLength(long messageBytes) {
        int limit = limiter.maxMessageBytes();
        if (!closing && (messageBytes < 0 || messageBytes > limit)) {
            String message = "the size limit of a message is " + Failures.formatSize(limit) + " (" + limit + " bytes)";
            close(Failures.limit(handler.isAdmitted() ? message : message + " before Welcome"), Disconnect.OVERSIZED);
        } else if (!closing) {
            limiter.onMessageLength(messageBytes);
            if (!paused && !limiter.tryReserveArriving()) {
                pause();
            }
        }
        return !closing;
    }

    /**
     * Counts a message or a control frame against the rate limit, and restarts an authenticated client's idle timeout.
     * Returns false if the connection is closing.
     */
    boolean countMessage() {
        long now = advanceRate();
        if (handler.isAdmitted()) {
            lastReceivedNanos = now;
        }
        if (!host && !rate.tryAcquire()) {
            GatewayLimits.Input limits = gateway.limits.input();
            String message =
                    "the rate limit is " + Plural.count(limits.perSecond(), "message") + " a second, with bursts of ";
            close(Failures.limit(message + limits.burst()), Disconnect.FLOODING);
        }
        return !closing;
    }

    private long advanceRate() {
        long now = loop.clock.nowNanos();
        rate.advance(now, loop.clock.stalledNanos(), paused);
        return now;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            limiter.onMessageArrived();
            boolean isHello = !handler.isAdmitted() && !handler.isAwaitingAuth();
            if (closing || (!isHello && !countMessage())) {
                return;
            }
            if (paused) {
                heldMessages.add(ByteBufUtil.getBytes(bytes));
                return;
            }
            int length = bytes.readableBytes();
            byte[] array = length <= loop.scratch.length ? loop.scratch : new byte[length];
            bytes.readBytes(array, 0, length);
            if (handler.tryHandle(array, length)) {
                limiter.releaseArrived();
            } else {
                heldMessages.add(length > loop.scratch.length ? array : Arrays.copyOf(array, length));
            }
            if (!closing && (!heldMessages.isEmpty() || mustPause())) {
                pause();
            }
        } finally {
            bytes.release();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        sendQueue.flushLocalReplies();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            // Later, because this is called from inside a flush.
            loop.execute(sendQueue::flush);
        }
    }

    /** Any thread. */
    void onMessageFinished(int bytes) {
        limiter.finish(bytes);
        if (wantsResume.get() && wantsResume.compareAndSet(true, false)) {
            loop.execute(this::resume);
        }
    }

    /** Applies the role's limits, and starts the idle timeout of an authenticated connection. */
    void admit(Role role) {
        host = role.mayHost();
        limiter.switchPool(host ? gateway.hostPool : gateway.playerPool);
        lastReceivedNanos = loop.clock.nowNanos();
        if (host) {
            ReadBuffers.raiseLimitForHost(channel);
            sendQueue.markAsHost();
        }
    }

    private boolean mustPause() {
        return handler.isAwaitingAuth() || limiter.isFull() || (host && sendQueue.isBehind());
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
        while (hasRoom && !heldMessages.isEmpty() && !closing && !mustPause()) {
            hasRoom = tryHandleHeld();
        }
        sendQueue.flushLocalReplies();
        if (heldMessages.isEmpty()) {
            limiter.releaseArrived();
            limiter.stopWaitingToParse();
        }
        if (closing || mustPause()) {
            limiter.stopWaiting();
        } else if (heldMessages.isEmpty() && limiter.tryReserveArriving()) {
            limiter.stopWaiting();
            advanceRate();
            paused = false;
            wantsResume.set(false);
            channel.config().setAutoRead(true);
        }
    }

    /** Returns false if the oldest held message must go on waiting. */
    private boolean tryHandleHeld() {
        byte[] message = heldMessages.remove();
        boolean taken = handler.tryHandle(message, message.length);
        if (!taken) {
            heldMessages.addFirst(message);
        }
        return taken;
    }

    /** Returns whether the client may be silent because it is waiting for the server. */
    private boolean waitsOnServer() {
        return paused
                || (handler.isAdmitted()
                        && (!sendQueue.isWelcomed() || limiter.hasUnfinished() || gateway.isTickStalled()));
    }

    void sweep(long nowNanos) {
        if (closing) {
            if (gracefulClose != null) {
                gracefulClose.sweep(nowNanos);
            }
            return;
        }
        sendQueue.sweep(nowNanos);
        boolean admitted = handler.isAdmitted();
        if (waitsOnServer()) {
            lastReceivedNanos = nowNanos;
            resume();
        }
        GatewayLimits.Silence silence = gateway.limits.silence();
        Duration limit = admitted ? silence.afterHello() : silence.beforeHello();
        if (nowNanos - lastReceivedNanos >= limit.toNanos()) {
            String message =
                    "silence: no " + (admitted ? "message" : "Hello") + " within " + Failures.formatDuration(limit);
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
            ByteBuf goodbye = GracefulClose.encodeGoodbye(sendQueue.framing, failure);
            gateway.stats().recordSent(goodbye.readableBytes());
            gracefulClose = GracefulClose.start(channel, loop.clock, goodbye, gateway.isStopping());
        } else {
            channel.close();
        }
    }

    /** Answers a client's request to close the connection. */
    void onCloseRequested(ByteBuf lastBytes) {
        onClientLeft();
        if (gracefulClose == null) {
            gracefulClose = GracefulClose.start(channel, loop.clock, lastBytes, true);
        } else {
            lastBytes.release();
        }
    }

    /**
     * Ends the session after the client has left. Messages that it sent earlier are still handled, as far as the shared
     * budget allows.
     */
    private void onClientLeft() {
        boolean hasRoom = true;
        while (hasRoom && !heldMessages.isEmpty() && !closing && handler.isAdmitted()) {
            hasRoom = tryHandleHeld();
        }
        if (!closing) {
            end(Disconnect.LEFT, false);
        }
    }

    /** Closes the socket now, without waiting for the TLS close_notify. */
    void closeNow() {
        GracefulClose.closeNow(channel);
    }

    boolean isClosing() {
        return closing;
    }

    boolean isClosed() {
        return closing && !channel.isOpen();
    }

    private void end(Disconnect reason, boolean keepOutput) {
        closing = true;
        heldMessages.clear();
        sendQueue.end(keepOutput);
        limiter.close();
        gateway.slots.release(this);
        gateway.stats().recordDisconnect(reason);
        handler.onClosed();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        onClientLeft();
        sendQueue.onChannelClosed();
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
            closeNow();
        } else if (!closing) {
            log.error("Closing {} after a fault of the server's", channel.remoteAddress(), fault);
            close(Failures.of(Code.CODE_UNAVAILABLE, "the server failed to handle a message"), Disconnect.ERROR);
        }
    }
}
