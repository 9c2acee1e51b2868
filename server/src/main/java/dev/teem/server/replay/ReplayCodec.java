package dev.teem.server.replay;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.reservation.ClaimPart;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;

/**
 * Writes and reads the lines of a recording as JSON. Inputs are plain Java records, so a new command needs no code
 * here.
 */
final class ReplayCodec {
    private static final int MAX_LINE_BYTES = 96 << 20;

    @JsonTypeInfo(use = JsonTypeInfo.Id.MINIMAL_CLASS, include = JsonTypeInfo.As.WRAPPER_OBJECT)
    private interface Tagged {}

    @SuppressWarnings("unused") // Jackson applies these annotations to Bytes, as a mix-in.
    private abstract static class AsBase64 {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        AsBase64(byte[] bytes) {}

        @JsonValue
        abstract byte[] toArray();
    }

    private static final JsonMapper JSON = JsonMapper.builder()
            .polymorphicTypeValidator(BasicPolymorphicTypeValidator.builder()
                    .allowIfSubType("dev.teem.server.core.")
                    .build())
            .changeDefaultVisibility(visible -> visible.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .addMixIn(Input.class, Tagged.class)
            .addMixIn(PlayerAction.class, Tagged.class)
            .addMixIn(Command.class, Tagged.class)
            .addMixIn(ClaimPart.class, Tagged.class)
            .addMixIn(Bytes.class, AsBase64.class)
            .build();

    private ReplayCodec() {}

    static void write(ReplayRecord line, OutputStream out) throws IOException {
        out.write(JSON.writeValueAsBytes(line));
        out.write('\n');
    }

    /**
     * Reads the next line, or returns null at the end. A killed server leaves a truncated last line, which counts as
     * the end.
     */
    static @Nullable ReplayRecord read(InputStream in) throws IOException {
        var text = new ByteArrayOutputStream();
        try {
            for (int next = in.read(); next != '\n'; next = in.read()) {
                if (next < 0) {
                    return null;
                } else if (text.size() == MAX_LINE_BYTES) {
                    throw new IOException("a line is longer than " + (MAX_LINE_BYTES >> 20) + " MiB");
                }
                text.write(next);
            }
            ReplayRecord line = JSON.readValue(text.toByteArray(), ReplayRecord.class);
            if (line == null) {
                throw new IOException("a line is empty");
            }
            ReplayValidator.check((Record) line);
            return line;
        } catch (EOFException cutShort) {
            return null;
        } catch (JacksonException e) {
            throw new IOException("a line cannot be read: " + e.getOriginalMessage(), e);
        }
    }
}
