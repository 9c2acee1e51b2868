package dev.teem.server.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording is sent in by somebody else, so it is trusted no more than a client is. */
class DamagedRecordingsTest {
    private static final String HEADER = "{'Header':{'version':'1'}}\n";

    @TempDir
    Path scratch;

    private void assertRefused(String lines, String why) throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(zipped)) {
            out.write((lines + "\n").replace('\'', '"').getBytes(UTF_8));
        }
        assertThatThrownBy(() -> Replay.run(new ByteArrayInputStream(zipped.toByteArray()), scratch, ticks -> {}))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'Header':{}}",
                "{'File':{'bytes':''}}",
                "{'File':{'name':'world.yaml'}}",
                "{'Stored':{'value':''}}",
                "{'Stored':{'key':'Vw==','value':null}}",
                "{'Given':{}}",
                "{'Loaded':{}}"
            })
    void aLineThatLacksAPartIsRefused(String line) throws IOException {
        assertRefused(HEADER + line, " missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/w=="})
    void aKeyThatNoStoreCouldHoldIsRefused(String key) throws IOException {
        assertRefused(HEADER + "{'Stored':{'key':'" + key + "','value':''}}", "a key must not");
    }
}
