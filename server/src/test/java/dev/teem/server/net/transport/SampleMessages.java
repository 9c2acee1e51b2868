package dev.teem.server.net.transport;

import com.google.protobuf.ByteString;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UnknownFieldSet;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Ping;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.protocol.v1.Signal;

/** Builds protocol messages for the gateway tests. */
final class SampleMessages {
    private SampleMessages() {}

    /** Parses a message from Protobuf's text format. */
    static ClientMessage parse(String text) {
        try {
            return TextFormat.parse(text, ClientMessage.class);
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(text, e);
        }
    }

    static ClientMessage hello(String token) {
        return parse("hello { protocol_version: 1 token: '" + token + "' }");
    }

    static ClientMessage ping(long nonce) {
        return ClientMessage.newBuilder()
                .setPing(Ping.newBuilder().setNonce(nonce))
                .build();
    }

    static ClientMessage view(int seq) {
        return parse("view { feet {} seq: " + seq + " }");
    }

    /** Pads the message to exactly this many bytes, with a field that the server does not know. */
    static ClientMessage padded(ClientMessage message, int bytes) {
        for (int padding = bytes - message.getSerializedSize() - 8; ; padding++) {
            var field = UnknownFieldSet.Field.newBuilder().addLengthDelimited(ByteString.copyFrom(new byte[padding]));
            ClientMessage grown = message.toBuilder()
                    .setUnknownFields(UnknownFieldSet.newBuilder()
                            .addField(99, field.build())
                            .build())
                    .build();
            if (grown.getSerializedSize() == bytes) {
                return grown;
            }
        }
    }

    static ServerMessage frame(long tick, int payloadBytes) {
        var signal = Signal.newBuilder().setPayload(ByteString.copyFrom(new byte[payloadBytes]));
        return ServerMessage.newBuilder()
                .setFrame(Frame.newBuilder().setTick(tick).addSignals(signal))
                .build();
    }
}
