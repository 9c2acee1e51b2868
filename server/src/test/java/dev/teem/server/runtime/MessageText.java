package dev.teem.server.runtime;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostCommand;

/** Builds messages from Protobuf's text format. The text is a format string, with {@code %s} for each value. */
public final class MessageText {
    private MessageText() {}

    public static ClientMessage.Builder message(String text, Object... values) {
        return parse(ClientMessage.newBuilder(), text, values);
    }

    public static HostCommand.Builder command(String text, Object... values) {
        return parse(HostCommand.newBuilder(), text, values);
    }

    /** Returns the text of the position in the middle of a cell's floor. */
    public static String at(int x, int y, int z) {
        return "{x: %d y: %d z: %d}".formatted(x * 256 + 128, y * 256, z * 256 + 128);
    }

    public static String box(int x1, int y1, int z1, int x2, int y2, int z2) {
        return "{min {x: %d y: %d z: %d} max {x: %d y: %d z: %d}}".formatted(x1, y1, z1, x2, y2, z2);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Tests build their formats from parts.
    private static <B extends Message.Builder> B parse(B builder, String text, Object... values) {
        try {
            TextFormat.merge(String.format(text, values), builder);
            return builder;
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
