package dev.teem.server.net.transport;

import dev.teem.server.net.validation.ProtocolLimits;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import java.util.List;

/**
 * Netty's WebSocket frame decoder, with a message size limit that depends on the client's role. The limit is checked
 * from a frame's header, before the payload is buffered.
 */
final class WebSocketLimitingDecoder extends WebSocket13FrameDecoder {
    static final WebSocketDecoderConfig CONFIG = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(ProtocolLimits.MAX_HOST_MESSAGE_BYTES)
            .closeOnProtocolViolation(false)
            .build();

    private static final int FINAL_BIT = 0x80;
    private static final int CONTROL_BIT = 0x08;

    private final SocketSession session;
    private boolean atHeader = true;
    private long earlierFragmentBytes;

    WebSocketLimitingDecoder(SocketSession session) {
        super(CONFIG);
        this.session = session;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws Exception {
        if (atHeader && !checkHeader(in)) {
            if (session.isClosing()) {
                in.skipBytes(in.readableBytes());
            }
            return;
        }
        super.decode(context, in, out);
        atHeader = !out.isEmpty();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) throws Exception {
        ReadBuffers.shrink(internalBuffer());
        super.channelReadComplete(context);
    }

    /**
     * Checks the next frame's header. Returns false while its length field is incomplete, or if the frame is refused.
     */
    private boolean checkHeader(ByteBuf in) {
        if (in.readableBytes() < 2) {
            return false;
        }
        int at = in.readerIndex();
        int flags = in.getUnsignedByte(at);
        long length = in.getByte(at + 1) & 0x7F;
        if (length >= 126) {
            if (in.readableBytes() < (length == 126 ? 4 : 10)) {
                return false;
            }
            length = length == 126 ? in.getUnsignedShort(at + 2) : in.getLong(at + 2);
        }
        if ((flags & CONTROL_BIT) != 0) {
            return !session.isClosing();
        }
        long messageBytes = length < 0 ? length : earlierFragmentBytes + length;
        earlierFragmentBytes = (flags & FINAL_BIT) != 0 ? 0 : messageBytes;
        return session.acceptMessageLength(messageBytes);
    }
}
