package dev.teem.client;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.ServerMessage;

/** Parses messages from Protobuf's text format. */
final class ProtoText {
    private ProtoText() {}

    static Frame frame(String text) {
        return parse(text, Frame.class);
    }

    static ServerMessage message(String text) {
        return parse(text, ServerMessage.class);
    }

    static <T extends Message> T parse(String text, Class<T> type) {
        try {
            return TextFormat.parse(text, type);
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
