package dev.teem.server.net.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.Authenticator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.DuplexChannel;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * A real gateway on Netty's embedded channels, with no sockets and no threads. The test passes bytes in and out
 * directly, and everything runs on the caller's thread.
 */
public final class EmbeddedGateway implements AutoCloseable {
    public static final byte[] UPGRADE = """
            GET / HTTP/1.1\r
            Host: teem\r
            Connection: Upgrade\r
            Upgrade: websocket\r
            Sec-WebSocket-Version: 13\r
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r
            \r
            """.getBytes(UTF_8);

    /** The gateway requires event loops. Nothing listens on these, so their threads never start. */
    private static final EventLoops UNUSED = new EventLoops();

    private final EmbeddedChannel loopChannel = new EmbeddedChannel();
    private final List<EmbeddedConnection> connections = new ArrayList<>();
    private final Gateway gateway;

    public EmbeddedGateway(Authenticator authenticator) {
        gateway = new Gateway(UNUSED, List.of(loopChannel.eventLoop()), authenticator, null, GatewayLimits.DEFAULT);
    }

    public Gateway gateway() {
        return gateway;
    }

    public EmbeddedConnection connect(boolean webSocket) {
        var connection = new EmbeddedConnection();
        gateway.accept(connection, webSocket ? Framing.WEB_SOCKET : Framing.TCP);
        connection.pipeline().fireChannelActive();
        connections.add(connection);
        return connection;
    }

    /** Frames a message as a client would. On a WebSocket the mask is zero. */
    public static byte[] frame(byte[] message, boolean webSocket) {
        ByteBuf out = Unpooled.buffer();
        (webSocket ? Framing.WEB_SOCKET : Framing.TCP).writeHeader(out, message.length);
        if (webSocket) {
            out.setByte(1, out.getByte(1) | 0x80).writeInt(0);
        }
        return ByteBufUtil.getBytes(out.writeBytes(message));
    }

    /**
     * Runs the tasks that the gateway has queued on its event loop. Fails if the gateway has closed a connection
     * because of an internal error.
     */
    public void runPendingTasks() {
        loopChannel.runPendingTasks();
        loopChannel.checkException();
        assertThat(gateway.stats().disconnects(Disconnect.ERROR))
                .as("connections that were closed for a fault, which is in the log")
                .isZero();
    }

    @Override
    public void close() {
        connections.forEach(EmbeddedConnection::finishAndReleaseAll);
        runPendingTasks();
        loopChannel.finishAndReleaseAll();
    }

    /** The server's end of one connection. */
    public static final class EmbeddedConnection extends EmbeddedChannel implements DuplexChannel {
        private boolean outputShut;

        public void receiveBytes(byte[] bytes) {
            if (isOpen()) {
                writeInbound(Unpooled.copiedBuffer(bytes));
            }
        }

        /** Returns the bytes that the server has written since the last call. */
        public byte[] takeWrittenBytes() {
            var written = new ByteArrayOutputStream();
            for (ByteBuf next = readOutbound(); next != null; next = readOutbound()) {
                written.writeBytes(ByteBufUtil.getBytes(next));
                next.release();
            }
            return written.toByteArray();
        }

        @Override
        public boolean isOutputShutdown() {
            return outputShut || !isOpen();
        }

        @Override
        public ChannelFuture shutdownOutput() {
            return shutdownOutput(newPromise());
        }

        @Override
        public ChannelFuture shutdownOutput(ChannelPromise promise) {
            outputShut = true;
            return promise.setSuccess();
        }

        @Override
        public boolean isInputShutdown() {
            return !isOpen();
        }

        @Override
        public ChannelFuture shutdownInput() {
            return close();
        }

        @Override
        public ChannelFuture shutdownInput(ChannelPromise promise) {
            return close(promise);
        }

        @Override
        public boolean isShutdown() {
            return !isOpen();
        }

        @Override
        public ChannelFuture shutdown() {
            return close();
        }

        @Override
        public ChannelFuture shutdown(ChannelPromise promise) {
            return close(promise);
        }
    }
}
