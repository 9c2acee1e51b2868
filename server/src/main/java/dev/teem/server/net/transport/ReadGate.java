package dev.teem.server.net.transport;

import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;

/**
 * Enforces a pause in reading. With auto-read off, Netty's decoders still request more bytes until they have a whole
 * message. This handler goes first in a pipeline, and drops those requests.
 */
@ChannelHandler.Sharable
public final class ReadGate extends ChannelOutboundHandlerAdapter {
    public static final ReadGate INSTANCE = new ReadGate();

    private ReadGate() {}

    @Override
    public void read(ChannelHandlerContext context) {
        if (context.channel().config().isAutoRead()) {
            context.read();
        }
    }
}
