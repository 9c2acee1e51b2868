package dev.teem.server.net.transport;

import dev.teem.server.net.validation.Failures;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Splits a TCP stream into messages that are prefixed with a varint length. It decodes one message at a time, since a
 * Hello changes the size limit of the next.
 */
final class VarintMessageDecoder extends ByteToMessageDecoder {
    private static final int MAX_PREFIX_BYTES = 10;

    private final SocketSession session;

    VarintMessageDecoder(SocketSession session) {
        this.session = session;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        long length = 0;
        for (int i = 0; i < MAX_PREFIX_BYTES; i++) {
            if (i == in.readableBytes()) {
                return;
            }
            byte next = in.getByte(in.readerIndex() + i);
            // A tenth byte above 1 would overflow, and any nonzero value makes the length too large, so mark the length
            // as negative.
            length |= i == MAX_PREFIX_BYTES - 1 && next > 0 ? Long.MIN_VALUE : (next & 0x7FL) << (7 * i);
            if (next >= 0) {
                extractMessage(in, i + 1, length, out);
                return;
            }
        }
        session.close(Failures.malformed("the length prefix is not a varint"), Disconnect.MALFORMED);
        in.skipBytes(in.readableBytes());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        ReadBuffers.shrink(internalBuffer());
        super.channelReadComplete(context);
    }

    private void extractMessage(ByteBuf in, int prefixBytes, long length, List<Object> out) {
        if (!session.acceptMessageLength(length)) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= prefixBytes + length) {
            out.add(in.skipBytes(prefixBytes).readRetainedSlice((int) length));
        }
    }
}
