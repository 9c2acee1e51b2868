package dev.teem.server.net;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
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
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One socket from accept to close: when it is read, how long it may be silent, how it ends. What its messages mean is
 * the {@link Dialogue}'s business. Event loop only, unless a method says otherwise.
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
    /** Messages that had been read already when reading paused. */
    private final ArrayDeque<byte[]> held = new ArrayDeque<>(0);

    private final AtomicBoolean wantsResume = new AtomicBoolean();
    /** Whether the TLS and WebSocket handshakes are over, so that a Goodbye would be understood. */
    private boolean ready;

    private boolean paused;
    private boolean closing;
    private long heardNanos = System.nanoTime();
    private @Nullable Farewell farewell;

    Session(Gateway gateway, Lane lane, Channel channel, Framing framing) {
        this.gateway = gateway;
        this.lane = lane;
        this.channel = channel;
        intake = new Intake(gateway.limits.input(), heardNanos);
        backlog = new Backlog(this, channel, framing, gateway);
        dialogue = new Dialogue(gateway, this);
        seated = gateway.traffic().takeSeat(gateway.limits.maxConnections());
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
            String full = "the server is full: its limit is " + gateway.limits.maxConnections() + " connections";
            close(Failures.of(Code.CODE_UNAVAILABLE, full), Disconnect.FULL);
        }
    }

    /** Judges a message by its length, before its bytes are gathered. False means: decode nothing more. */
    boolean accepts(long messageBytes) {
        int limit = intake.messageBytes();
        if (!closing && (messageBytes < 0 || messageBytes > limit)) {
            String message = "the size limit of a message is " + Failures.size(limit) + " (" + limit + " bytes)";
            close(Failures.limit(dialogue.isAdmitted() ? message : message + " before Welcome"), Disconnect.OVERSIZED);
        }
        return !closing;
    }

    /** Counts a message or a control frame against the rate. False if the connection is closed for it. */
    boolean heard() {
        long now = System.nanoTime();
        if (dialogue.isAdmitted()) {
            heardNanos = now;
        }
        if (!intake.withinRate(now)) {
            Limits.Input limits = gateway.limits.input();
            String message = "the rate limit is " + limits.perSecond() + " messages a second, with bursts of ";
            close(Failures.limit(message + limits.burst()), Disconnect.FLOODING);
        }
        return !closing;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        try {
            if (closing) {
                return;
            }
            if (paused) {
                held.add(ByteBufUtil.getBytes(bytes));
                return;
            }
            int length = bytes.readableBytes();
            byte[] array = length <= lane.scratch.length ? lane.scratch : new byte[length];
            bytes.readBytes(array, 0, length);
            dialogue.take(array, length);
            if (!closing && mustWait()) {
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
        intake.finished(bytes);
        if (wantsResume.get() && wantsResume.compareAndSet(true, false)) {
            lane.execute(this::resume);
        }
    }

    /** Starts the time that an admitted connection may be silent. */
    void admitted() {
        heardNanos = System.nanoTime();
    }

    private boolean mustWait() {
        return dialogue.isAwaitingVerdict() || intake.isFull() || (intake.isHost() && backlog.isBehind());
    }

    private void pause() {
        paused = true;
        channel.config().setAutoRead(false);
        wantsResume.set(true);
    }

    void resume() {
        if (!paused || closing) {
            return;
        }
        wantsResume.set(true);
        while (!held.isEmpty() && !closing && !mustWait()) {
            takeHeld();
        }
        backlog.flushAnswers();
        if (!closing && held.isEmpty() && !mustWait()) {
            paused = false;
            wantsResume.set(false);
            channel.config().setAutoRead(true);
        }
    }

    private void takeHeld() {
        byte[] message = held.remove();
        dialogue.take(message, message.length);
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
        if (paused) {
            // The silence is the server's doing.
            heardNanos = admitted || dialogue.isAwaitingVerdict() ? nowNanos : heardNanos;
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
            farewell = Farewell.say(channel, goodbye, gateway.isStopping());
        } else {
            channel.close();
        }
    }

    /** Answers a client that asks to close. */
    void leave(ByteBuf lastBytes) {
        left();
        if (farewell == null) {
            farewell = Farewell.say(channel, lastBytes, true);
        } else {
            lastBytes.release();
        }
    }

    /** What a client sent before it left still counts. */
    private void left() {
        while (!held.isEmpty() && !closing && dialogue.isAdmitted()) {
            takeHeld();
        }
        if (!closing) {
            end(Disconnect.LEFT, false);
        }
    }

    /** Closes the socket now, without waiting for TLS to say its own goodbye. */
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
        if (seated) {
            gateway.traffic().freeSeat();
        }
        gateway.traffic().disconnected(reason);
        dialogue.end();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        left();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable fault) {
        if (fault instanceof CorruptedWebSocketFrameException) {
            close(Failures.malformed("the bytes are not a valid WebSocket frame"), Disconnect.MALFORMED);
        } else if (fault instanceof DecoderException && fault.getCause() instanceof IOException) {
            // TLS has failed, so nothing more can be said.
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
