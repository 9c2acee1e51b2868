package dev.teem.client;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.TooLongFrameException;
import java.util.List;

/** Cuts a TCP stream into messages. Unlike Netty's own varint decoder, it bounds their length. */
final class LengthPrefixDecoder extends ByteToMessageDecoder {
    private static final int MAX_PREFIX_BYTES = 5;

    private final int maxBytes;

    LengthPrefixDecoder(int maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        long length = 0;
        for (int i = 0; i < in.readableBytes(); i++) {
            byte next = in.getByte(in.readerIndex() + i);
            length |= (next & 0x7FL) << (7 * i);
            if (length > maxBytes || i == MAX_PREFIX_BYTES) {
                in.skipBytes(in.readableBytes());
                throw new TooLongFrameException("a message is longer than " + maxBytes + " bytes");
            }
            if (next >= 0) {
                if (in.readableBytes() - (i + 1) >= length) {
                    out.add(in.skipBytes(i + 1).readRetainedSlice((int) length));
                }
                return;
            }
        }
    }
}
