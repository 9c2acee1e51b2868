package dev.teem.server.net.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedInputStream;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.ServerMessage;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * A blocking TCP or WebSocket client that sends exactly the bytes that it is given, so that a test can break the
 * protocol.
 */
final class RawSocket implements AutoCloseable {
    private final Socket socket;
    private final DataInputStream in;
    private final Framing framing;

    /** The reason in the WebSocket Close frame that followed the Goodbye. */
    String closeReason = "";

    RawSocket(Socket socket, InetSocketAddress address, Framing framing) throws IOException {
        this(socket, address, framing, "a=b");
    }

    RawSocket(Socket socket, InetSocketAddress address, Framing framing, String cookies) throws IOException {
        this.socket = socket;
        this.framing = framing;
        socket.setReceiveBufferSize(32 << 10);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(10_000);
        socket.connect(address);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        if (framing == Framing.WEB_SOCKET) {
            upgrade(cookies);
        }
    }

    private void upgrade(String cookies) throws IOException {
        String request = """
                GET /any/path?x=1 HTTP/1.1
                Host: localhost
                Cookie: COOKIES
                Upgrade: websocket
                Connection: Upgrade
                Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==
                Sec-WebSocket-Version: 13

                """;
        write(request.replace("COOKIES", cookies).replace("\n", "\r\n").getBytes(StandardCharsets.US_ASCII));
        var response = new StringBuilder();
        while (response.indexOf("\r\n\r\n") < 0) {
            response.append((char) in.readUnsignedByte());
        }
        assertThat(response).startsWith("HTTP/1.1 101");
    }

    /** Sends all the messages in one write. */
    void send(ClientMessage... messages) throws IOException {
        var out = new ByteArrayOutputStream();
        for (ClientMessage message : messages) {
            out.writeBytes(prefix(message.getSerializedSize()));
            message.writeTo(out);
        }
        write(out.toByteArray());
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    byte[] prefix(long length) {
        if (framing == Framing.WEB_SOCKET) {
            return frameHeader(0x82, length);
        }
        ByteBuf out = Unpooled.buffer();
        Framing.writeVarint(out, length);
        return ByteBufUtil.getBytes(out);
    }

    /** Builds the header of a WebSocket frame. The mask is zero, which leaves the payload as it is. */
    static byte[] frameHeader(int flags, long length) {
        ByteBuf out = Unpooled.buffer().writeByte(flags);
        if (length < 126) {
            out.writeByte(0x80 | (int) length);
        } else if (length <= 0xFFFF) {
            out.writeByte(0xFE).writeShort((int) length);
        } else {
            out.writeByte(0xFF).writeLong(length);
        }
        return ByteBufUtil.getBytes(out.writeInt(0));
    }

    ServerMessage read() throws IOException {
        if (framing == Framing.WEB_SOCKET) {
            return ServerMessage.parseFrom(readFrame(0x82));
        }
        return ServerMessage.parseFrom(in.readNBytes(CodedInputStream.readRawVarint32(in.readUnsignedByte(), in)));
    }

    byte[] readFrame(int flags) throws IOException {
        assertThat(in.readUnsignedByte()).isEqualTo(flags);
        int length = in.readUnsignedByte();
        return in.readNBytes(length < 126 ? length : length == 126 ? in.readUnsignedShort() : (int) in.readLong());
    }

    /** Skips to the Goodbye, and checks that the stream ends cleanly after it. */
    Failure goodbye() throws IOException {
        ServerMessage message = read();
        while (!message.hasGoodbye()) {
            message = read();
        }
        if (framing == Framing.WEB_SOCKET) {
            var close = ByteBuffer.wrap(readFrame(0x88));
            Failure failure = message.getGoodbye().getFailure();
            assertThat((int) close.getShort()).isEqualTo(4000 + failure.getCodeValue());
            closeReason = StandardCharsets.UTF_8.newDecoder().decode(close).toString();
            assertThat(failure.getMessage()).startsWith(closeReason);
        }
        assertThat(in.read()).isEqualTo(-1);
        return message.getGoodbye().getFailure();
    }

    /**
     * Sends a Ping and expects the Pong as the next message. That proves that the connection is open, that the server
     * has sent nothing else, and that it has handled all earlier messages.
     */
    void pingPong() throws IOException {
        send(SampleMessages.ping(42));
        assertThat(read().getPong().getNonce()).isEqualTo(42);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
