package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.net.validation.Failures;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.util.ReferenceCountUtil;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Joins a WebSocket's frames into messages for the session, and answers its control frames. */
final class WebSocketMessageHandler extends ChannelInboundHandlerAdapter {
    private static final int CLOSE = 0x88;
    private static final int PONG = 0x8A;

    /** RFC 6455 leaves the codes from 4000 to applications. */
    private static final int FIRST_PRIVATE_CLOSE_CODE = 4000;

    /** A control frame holds 125 bytes, two of which are the code. */
    private static final int MAX_REASON_BYTES = 123;

    private final SocketSession session;
    /** Copied, not retained, so that tiny fragments cannot pin whole read buffers. */
    private @Nullable ByteBuf fragments;

    WebSocketMessageHandler(SocketSession session) {
        this.session = session;
    }

    /** Repeats a Goodbye in the Close frame, since some engines drop a message that arrives just before a close. */
    static ByteBuf writeClose(ByteBuf out, Failure failure) {
        ByteBuffer reason = ByteBuffer.allocate(MAX_REASON_BYTES);
        // The encoder stops before the first character that does not fit whole.
        StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(failure.getMessage()), reason, true);
        return out.writeByte(CLOSE)
                .writeByte(2 + reason.position())
                .writeShort(FIRST_PRIVATE_CLOSE_CODE + failure.getCodeValue())
                .writeBytes(reason.flip());
    }

    private static ByteBuf writeClose(ByteBuf out) {
        return out.writeByte(CLOSE).writeByte(2).writeShort(WebSocketCloseStatus.NORMAL_CLOSURE.code());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (session.isClosing()) {
                return;
            }
            if (message instanceof BinaryWebSocketFrame || message instanceof ContinuationWebSocketFrame) {
                onDataFrame(context, (WebSocketFrame) message);
            } else if (message instanceof PingWebSocketFrame ping) {
                sendPong(context, ping.content());
            } else if (message instanceof PongWebSocketFrame) {
                session.countMessage();
            } else if (message instanceof CloseWebSocketFrame) {
                session.onCloseRequested(writeClose(context.alloc().buffer(4)));
            } else {
                session.close(Failures.malformed("each message must be a binary frame"), Disconnect.MALFORMED);
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    private void onDataFrame(ChannelHandlerContext context, WebSocketFrame frame) {
        if (frame.isFinalFragment() && fragments == null) {
            context.fireChannelRead(frame.content().retain());
            return;
        }
        // Empty fragments never reach the size limit, so they count against the rate.
        if (!frame.isFinalFragment() && !frame.content().isReadable() && !session.countMessage()) {
            return;
        }
        ByteBuf joined = (fragments == null ? Unpooled.buffer() : fragments).writeBytes(frame.content());
        fragments = frame.isFinalFragment() ? null : joined;
        if (frame.isFinalFragment()) {
            context.fireChannelRead(joined);
        }
    }

    private void sendPong(ChannelHandlerContext context, ByteBuf payload) {
        if (session.countMessage()) {
            int length = payload.readableBytes();
            ByteBuf frame = context.alloc().buffer(2 + length);
            session.sendQueue.sendControlFrame(
                    frame.writeByte(PONG).writeByte(length).writeBytes(payload));
        }
    }
}
