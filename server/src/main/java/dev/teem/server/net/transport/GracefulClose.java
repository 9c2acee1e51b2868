package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Goodbye;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.net.validation.ProtocolLimits;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.TimeUnit;

/**
 * Closes a socket so that the client still receives its Goodbye message. Closing a socket with unread input resets it,
 * and the reset can overtake the Goodbye. So this handler shuts down only the output, and discards input until the
 * client closes or a deadline passes. Event loop only.
 */
@SuppressWarnings("FutureReturnValueIgnored") // If a write or a shutdown fails, the deadline still closes the socket.
final class GracefulClose extends ChannelInboundHandlerAdapter {
    private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long SHORT_LINGER_NANOS = TimeUnit.MILLISECONDS.toNanos(150);
    /**
     * Enough for a client to finish writing an oversized message and start reading. Input beyond this is left unread.
     */
    private static final int MAX_DISCARDED_BYTES = 4 * ProtocolLimits.MAX_HOST_MESSAGE_BYTES;

    private final Channel channel;
    private final LoopClock clock;
    private long deadlineNanos;
    private long discardedBytes;

    private GracefulClose(Channel channel, LoopClock clock) {
        this.clock = clock;
        this.deadlineNanos = clock.nowNanos() + LINGER_NANOS;
        this.channel = channel;
    }

    static ByteBuf encodeGoodbye(Framing framing, Failure failure) {
        ByteBuf bytes = framing.frame(ServerMessage.newBuilder()
                .setGoodbye(Goodbye.newBuilder().setFailure(failure))
                .build());
        return framing == Framing.WEB_SOCKET ? WebSocketMessageHandler.writeClose(bytes, failure) : bytes;
    }

    /**
     * Sends the last bytes and starts the deadline. If {@code shortLinger}, the socket is closed soon after the bytes are
     * written.
     */
    static GracefulClose start(Channel channel, LoopClock clock, ByteBuf lastBytes, boolean shortLinger) {
        var gracefulClose = new GracefulClose(channel, clock);
        channel.pipeline().addFirst(gracefulClose);
        channel.config().setAutoRead(true);
        channel.writeAndFlush(lastBytes).addListener(written -> gracefulClose.shutOutput(shortLinger));
        return gracefulClose;
    }

    static void closeNow(Channel channel) {
        ChannelHandlerContext first = channel.pipeline().firstContext();
        if (first != null) {
            first.close();
        }
    }

    void sweep(long nowNanos) {
        if (nowNanos - deadlineNanos >= 0) {
            closeNow(channel);
        }
    }

    private void shutOutput(boolean shortLinger) {
        if (shortLinger) {
            deadlineNanos = clock.nowNanos() + SHORT_LINGER_NANOS;
        }
        SslHandler tls = channel.pipeline().get(SslHandler.class);
        if (tls == null) {
            ((DuplexChannel) channel).shutdownOutput();
        } else {
            tls.closeOutbound().addListener(closed -> ((DuplexChannel) channel).shutdownOutput());
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf bytes = (ByteBuf) message;
        discardedBytes += bytes.readableBytes();
        bytes.release();
        if (discardedBytes > MAX_DISCARDED_BYTES) {
            channel.config().setAutoRead(false);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // Not passed on, because a decoder that has received nothing would request another read.
    }
}
