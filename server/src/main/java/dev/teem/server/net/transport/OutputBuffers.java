package dev.teem.server.net.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledHeapByteBuf;

/**
 * Allocates the buffers in which output travels to an event loop. A small buffer is on the heap and lives for
 * milliseconds, which is cheaper than a pooled buffer that one thread takes and another returns. Large buffers, and
 * all that wait for a slow client, are pooled and direct. Any thread.
 */
final class OutputBuffers {
    static final int MAX_HEAP_BYTES = 4 << 10;

    private OutputBuffers() {}

    static ByteBuf allocate(int bytes) {
        return bytes <= MAX_HEAP_BYTES
                ? new UnpooledHeapByteBuf(EventLoops.BUFFERS, bytes, MAX_HEAP_BYTES)
                : EventLoops.BUFFERS.directBuffer(bytes);
    }

    /** Returns a buffer with the same bytes and room for this many more. It takes the place of the given one. */
    static ByteBuf withRoomFor(ByteBuf buffer, int moreBytes) {
        return moreBytes <= buffer.maxWritableBytes()
                ? buffer.ensureWritable(moreBytes)
                : copyToDirect(buffer, moreBytes);
    }

    /** Returns a direct buffer with the same bytes. It takes the place of the given one. */
    static ByteBuf toDirect(ByteBuf buffer) {
        return buffer.isDirect() ? buffer : copyToDirect(buffer, 0);
    }

    private static ByteBuf copyToDirect(ByteBuf buffer, int moreBytes) {
        ByteBuf copy = EventLoops.BUFFERS
                .directBuffer(buffer.readableBytes() + moreBytes)
                .writeBytes(buffer);
        buffer.release();
        return copy;
    }
}
