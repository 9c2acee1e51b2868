package dev.teem.server.net.transport;

import io.netty.buffer.ByteBuf;
import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;

/** Keeps the read buffers of game connections small, since thousands of paused connections may each hold one. */
final class ReadBuffers {
    private static final int MIN_READ_BYTES = 64;
    private static final int FIRST_READ_BYTES = 2048;
    private static final int MAX_READ_BYTES = 8 << 10;
    private static final int HOST_READS_PER_POLL = 128;

    private ReadBuffers() {}

    static void limit(Channel channel) {
        channel.config()
                .setRecvByteBufAllocator(
                        new AdaptiveRecvByteBufAllocator(MIN_READ_BYTES, FIRST_READ_BYTES, MAX_READ_BYTES)
                                .maxMessagesPerRead(16));
    }

    /** A host's large messages take many reads, so it gets more of them before the other sockets have their turn. */
    static void raiseLimitForHost(Channel channel) {
        channel.config()
                .<AdaptiveRecvByteBufAllocator>getRecvByteBufAllocator()
                .maxMessagesPerRead(HOST_READS_PER_POLL);
    }

    /**
     * Shrinks a decoder's buffer after a large message. Otherwise the next message's first bytes would keep the whole
     * buffer alive.
     */
    static void shrink(ByteBuf buffer) {
        if (buffer.capacity() > 2 * MAX_READ_BYTES
                && buffer.readableBytes() < buffer.capacity() / 4
                && buffer.refCnt() == 1) {
            buffer.discardReadBytes().capacity(buffer.readableBytes());
        }
    }
}
