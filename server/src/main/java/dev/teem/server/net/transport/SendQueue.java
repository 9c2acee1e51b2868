package dev.teem.server.net.transport;

import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.net.validation.Failures;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOutboundBuffer;
import io.netty.channel.unix.Socket;
import io.netty.channel.unix.UnixChannel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Queues one connection's unsent output, and detects a client that reads too slowly. Buffers wait here rather than in
 * the Netty channel, so that a slow client's buffers can be dropped whole and a Goodbye still follows a complete
 * message. Event loop only, unless a method says otherwise.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches the session's exceptionCaught.
final class SendQueue {
    /**
     * The queue counts as drained at the limit divided by this number, not at zero, so that pongs alone cannot keep a
     * client behind.
     */
    private static final int DRAINED_DIVISOR = 64;
    /**
     * Frames stop when a client is behind, but replies do not. The connection is closed if replies add this many times
     * the limit.
     */
    private static final int OVERFLOW_FACTOR = 3;

    /** An evicted client gets time to read its Goodbye only if at most this many bytes precede the Goodbye. */
    private static final int MAX_LINGERING_BYTES = 256 << 10;

    private static final int MAX_PACKED_BYTES = 8 << 10;

    final Framing framing;
    private final SocketSession session;
    private final Channel channel;
    /** The channel's socket, if it is an epoll socket without TLS. */
    private final @Nullable Socket plainSocket;

    private final ByteBuffer writeScratch;

    private final GatewayLimits.Output limits;
    private final GatewayStats stats;
    private final SendQueueLimiter sendLimiter;
    private final ArrayDeque<ByteBuf> queue = new ArrayDeque<>(2);
    private final AtomicLong inTransitBytes = new AtomicLong();

    /**
     * Pongs and replies that the event loop produced itself. They are collected until the end of a read, and never sent
     * before the Welcome.
     */
    private @Nullable ByteBuf localReplies;

    private boolean welcomed;
    private boolean ended;
    private long queuedBytes;
    private long totalEnqueuedBytes;
    private long snapshotEnd;
    private int snapshotBytes;
    private long behindSinceNanos;
    private long overflowBytes;
    private volatile long waitingBytes;
    private volatile boolean behind;
    private volatile boolean host;

    SendQueue(SocketSession session, Channel channel, Framing framing, Gateway gateway) {
        this.session = session;
        this.channel = channel;
        plainSocket = gateway.tls == null && channel instanceof UnixChannel unix && unix.fd() instanceof Socket socket
                ? socket
                : null;
        writeScratch = session.loop.writeScratch;
        this.framing = framing;
        this.limits = gateway.limits.output();
        this.stats = gateway.stats();
        this.sendLimiter = gateway.sendLimiter;
    }

    /** Any thread. */
    long unsentBytes() {
        return inTransitBytes.get() + waitingBytes;
    }

    /** Any thread. */
    long waitingBytes() {
        return waitingBytes;
    }

    /** Any thread. */
    boolean isBehind() {
        return behind;
    }

    boolean isWelcomed() {
        return welcomed;
    }

    void markAsHost() {
        host = true;
    }

    /**
     * Returns true for a host within its own limit. Such hosts are evicted last, so that players who do not read cannot
     * get a host closed. Any thread.
     */
    boolean isEvictedLast() {
        return host && !behind;
    }

    /** Counts the bytes of a {@link #deliver} call that is still on its way to the event loop. Any thread. */
    void addInTransit(int bytes) {
        inTransitBytes.addAndGet(bytes);
    }

    /** Any thread. */
    void evict() {
        session.loop.execute(() -> {
            session.close(
                    Failures.limit("unread output of all clients is over %s, and this client has the most"
                            .formatted(Failures.formatSize(limits.totalBytes()))),
                    Disconnect.SLOW);
            // A large message that is partly sent cannot be dropped, and its memory is needed now.
            if (waitingBytes > MAX_LINGERING_BYTES) {
                session.closeNow();
            }
        });
    }

    /** Sends output from the tick thread, of which {@code snapshotPartBytes} belong to a snapshot. The first such message to a client is always the Welcome. */
    void deliver(ByteBuf framed, int snapshotPartBytes) {
        int bytes = framed.readableBytes();
        if (ended || tryWriteDirectly(framed)) {
            framed.release();
        } else {
            boolean replacesSnapshot = snapshotPartBytes > 0 && snapshotPartBytes >= unsentSnapshotBytes();
            enqueue(framed);
            if (replacesSnapshot) {
                snapshotBytes = snapshotPartBytes;
                snapshotEnd = totalEnqueuedBytes;
            }
            welcomed = true;
            flush();
        }
        inTransitBytes.addAndGet(-bytes);
    }

    /**
     * Writes a small buffer straight to the socket if no output waits, and returns true if the socket has taken all the bytes.
     * Otherwise the rest stays in the buffer. The way through the channel touches some twenty objects, all of which have
     * left the CPU's cache since the last tick.
     */
    private boolean tryWriteDirectly(ByteBuf framed) {
        if (plainSocket == null
                || framed.isDirect()
                || !welcomed
                || waitingBytes > 0
                || localReplies != null
                || !plainSocket.isOpen()) {
            return false;
        }
        ByteBuffer bytes = writeScratch.put(0, framed.array(), framed.readerIndex(), framed.readableBytes());
        try {
            int written = plainSocket.send(bytes, 0, framed.readableBytes());
            stats.recordSent(written);
            return !framed.skipBytes(written).isReadable();
        } catch (IOException e) {
            return false; // The channel's own write fails too, and closes the connection.
        }
    }

    /** Adds a pong or a reply that the event loop produced itself to the next {@link #flush}. */
    void addLocalReply(ServerMessage message) {
        byte[] encoded = message.toByteArray();
        if (localReplies == null) {
            localReplies = EventLoops.BUFFERS.directBuffer(Framing.MAX_HEADER_BYTES + encoded.length);
        }
        framing.writeHeader(localReplies, encoded.length);
        localReplies.writeBytes(encoded);
    }

    /** Sends a WebSocket control frame, which need not wait for the Welcome. */
    void sendControlFrame(ByteBuf frame) {
        enqueue(frame);
        flush();
    }

    void flushLocalReplies() {
        if (localReplies != null) {
            flush();
        }
    }

    /** Writes queued buffers for as long as the channel is writable. */
    void flush() {
        if (ended) {
            return;
        }
        enqueueLocalReplies();
        while (!queue.isEmpty() && channel.isWritable()) {
            do {
                writeNext();
            } while (!queue.isEmpty() && channel.isWritable());
            channel.flush();
        }
        updateBehindState();
    }

    /**
     * Measures the queue again, and closes a client that has been behind for too long. Runs periodically, because the
     * channel does not report when its last few bytes leave.
     */
    void sweep(long nowNanos) {
        if (waitingBytes > 0) {
            flush();
        }
        if (behind && nowNanos - behindSinceNanos >= limits.behindFor().toNanos()) {
            closeAsSlow(
                    Failures.formatSize(limits.behindBytes()) + " for " + Failures.formatDuration(limits.behindFor()));
        }
    }

    /** Stops accepting output. Queued buffers are either written to the channel, without a flush, or dropped. */
    void end(boolean keepQueued) {
        enqueueLocalReplies();
        ended = true;
        while (keepQueued && !queue.isEmpty()) {
            writeNext();
        }
        queue.forEach(ByteBuf::release);
        queue.clear();
        if (localReplies != null) {
            localReplies.release();
            localReplies = null;
        }
        setWaitingBytes(bytesInChannel());
    }

    /** Records that the socket has closed and the channel has released its buffers. */
    void onChannelClosed() {
        setWaitingBytes(0);
    }

    private long bytesInChannel() {
        ChannelOutboundBuffer outbound = channel.unsafe().outboundBuffer();
        return outbound == null ? 0 : Math.max(0, outbound.totalPendingWriteBytes() - outbound.currentProgress());
    }

    private void enqueueLocalReplies() {
        if (welcomed && localReplies != null) {
            enqueue(localReplies);
            localReplies = null;
        }
    }

    private void enqueue(ByteBuf framed) {
        queuedBytes += framed.readableBytes();
        totalEnqueuedBytes += framed.readableBytes();
        ByteBuf last = queue.peekLast();
        // Small messages are packed together, or each would hold a buffer many times the size that is counted for it.
        if (last != null && last.readableBytes() + framed.readableBytes() <= MAX_PACKED_BYTES) {
            last.writeBytes(framed);
            framed.release();
        } else {
            queue.add(OutputBuffers.toDirect(framed));
        }
    }

    private void writeNext() {
        ByteBuf next = queue.remove();
        queuedBytes -= next.readableBytes();
        stats.recordSent(next.readableBytes());
        channel.write(next, channel.voidPromise());
    }

    private void updateBehindState() {
        if (ended || !channel.isOpen()) {
            return;
        }
        setWaitingBytes(queuedBytes + bytesInChannel() + (localReplies == null ? 0 : localReplies.readableBytes()));
        long counted = waitingBytes - unsentSnapshotBytes();
        if (!behind) {
            if (counted > limits.behindBytes()) {
                behind = true;
                behindSinceNanos = session.loop.clock.nowNanos();
                overflowBytes = counted + (long) OVERFLOW_FACTOR * limits.behindBytes();
            }
        } else if (waitingBytes <= limits.behindBytes() / DRAINED_DIVISOR) {
            behind = false;
        } else if (counted > overflowBytes) {
            closeAsSlow(Failures.formatSize(limits.behindBytes()) + " and kept growing");
        }
    }

    private long unsentSnapshotBytes() {
        long sentSoFar = totalEnqueuedBytes - waitingBytes;
        return Math.max(0, Math.min(snapshotBytes, snapshotEnd - sentSoFar));
    }

    private void setWaitingBytes(long bytes) {
        long before = waitingBytes;
        if (bytes != before) {
            waitingBytes = bytes;
            sendLimiter.onQueueSizeChanged(this, before, bytes);
        }
    }

    private void closeAsSlow(String limit) {
        session.close(Failures.limit("unread output was over the limit of " + limit), Disconnect.SLOW);
    }
}
