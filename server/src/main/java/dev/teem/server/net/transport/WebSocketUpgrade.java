package dev.teem.server.net.transport;

import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.websocketx.WebSocketFrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshakeException;
import io.netty.handler.codec.http.websocketx.WebSocketServerHandshaker13;
import java.nio.charset.StandardCharsets;

/**
 * Upgrades the first HTTP request, on any path, to a WebSocket. Any origin is accepted, because the client
 * authenticates with the token in its Hello message.
 */
final class WebSocketUpgrade extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final String VERSION = "13";

    private final SocketSession session;

    WebSocketUpgrade(SocketSession session) {
        this.session = session;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (request.decoderResult().cause() instanceof TooLongHttpHeaderException) {
            refuse(context, HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, HttpCodecs.HEADER_LIMIT);
            return;
        }
        if (request.decoderResult().isFailure()
                || !VERSION.equals(request.headers().get(HttpHeaderNames.SEC_WEBSOCKET_VERSION))) {
            refuse(context);
            return;
        }
        var handshaker = new WebSocketServerHandshaker13("/", null, WebSocketLimitingDecoder.CONFIG) {
            @Override
            protected WebSocketFrameDecoder newWebsocketDecoder() {
                return new WebSocketLimitingDecoder(session);
            }
        };
        try {
            handshaker.handshake(context.channel(), request).addListener(answered -> {
                if (answered.isSuccess()) {
                    session.onHandshakeComplete();
                } else {
                    session.closeNow();
                }
            });
            context.pipeline().replace(this, "messages", new WebSocketMessageHandler(session));
        } catch (WebSocketServerHandshakeException e) {
            refuse(context);
        }
    }

    private static void refuse(ChannelHandlerContext context) {
        refuse(context, HttpResponseStatus.UPGRADE_REQUIRED, "This is Teem's WebSocket port.");
    }

    private static void refuse(ChannelHandlerContext context, HttpResponseStatus status, String why) {
        var text = Unpooled.copiedBuffer(why + "\n", StandardCharsets.US_ASCII);
        var response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, text);
        response.headers()
                .set(HttpHeaderNames.UPGRADE, "websocket")
                .set(HttpHeaderNames.SEC_WEBSOCKET_VERSION, VERSION)
                .set(HttpHeaderNames.CONNECTION, "close")
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain")
                .setInt(HttpHeaderNames.CONTENT_LENGTH, text.readableBytes());
        context.channel().config().setAutoRead(false);
        context.writeAndFlush(response).addListener(ChannelFutureListener.CLOSE);
    }
}
