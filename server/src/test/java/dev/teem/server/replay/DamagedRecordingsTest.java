package dev.teem.server.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.ContentException;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.action.SubscribeAction;
import dev.teem.server.core.command.host.FillCommand;
import dev.teem.server.core.command.host.WatchCommand;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.fuzz.FuzzTarget;
import dev.teem.storage.v1.CreatureRecord;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A recording is sent in by somebody else, and may have been cut or edited on the way. */
class DamagedRecordingsTest {
    private static final String HEADER = "{'Header':{'version':'1'}}\n";

    @TempDir
    Path scratch;

    private Replay.Outcome replay(String lines) throws IOException, ContentException {
        byte[] zipped = FuzzTarget.zip((lines + "\n").replace('\'', '"').getBytes(UTF_8));
        return Replay.run(new ByteArrayInputStream(zipped), scratch, ticks -> {});
    }

    private void assertRefused(String lines, String why) {
        assertThatThrownBy(() -> replay(lines)).isInstanceOf(IOException.class).hasMessageContaining(why);
    }

    /** The start of a recording of a new meadow, with one saved record. */
    private static String startWith(byte[] key, byte[] value) {
        var base64 = Base64.getEncoder();
        return HEADER
                + "{'File':{'name':'world.yaml','bytes':'%s'}}\n{'Stored':{'key':'%s','value':'%s'}}\n{'Started':{}}"
                        .formatted(
                                base64.encodeToString(Scene.MEADOW.getBytes(UTF_8)),
                                base64.encodeToString(key),
                                base64.encodeToString(value));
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
                "{'Given':{'input':{'.Input$Join':{'session':1,'species':''}}}}",
                "{'Given':{'input':{'.Input$Batch':{'session':1,'requestId':1,'key':'','commands':[null]}}}}",
                "{'Loaded':{}}"
            })
    void aLineThatLacksAPartIsRefused(String line) {
        assertRefused(HEADER + line, " missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/w=="})
    void aKeyThatNoStoreCouldHoldIsRefused(String key) {
        assertRefused(HEADER + "{'Stored':{'key':'" + key + "','value':''}}", "a key must not");
    }

    static Stream<Input> impossibleInputs() {
        var wide = new Box(Cell.ORIGIN, new Cell(4_000_000, 0, 4_000_000));
        var far = new Cell(Integer.MAX_VALUE, 0, 0);
        var commands = Stream.of(
                new FillCommand("meadow", wide, "stone", ""),
                new FillCommand("meadow", new Box(far, far), "stone", ""),
                new WatchCommand("meadow", wide));
        return Stream.of(
                        commands.map(command -> new Input.Batch(1, 1, "", List.of(command))),
                        Stream.of(new SubscribeAction(4, 0), new SubscribeAction(1, 13))
                                .map(act -> new Input.Request(1, 1, act)),
                        Stream.of(new Input.SpaceLoaded(SpaceRecords.none("meadow"))))
                .flatMap(inputs -> inputs);
    }

    @ParameterizedTest
    @MethodSource("impossibleInputs")
    void anInputThatNoEdgePassesOnIsRefused(Input input) throws IOException {
        var line = new ByteArrayOutputStream();
        ReplayCodec.write(new ReplayRecord.Given(input), line);

        assertRefused(HEADER + line.toString(UTF_8), "that no server records");
    }

    @Test
    void theLargestInputsThatAnEdgePassesOnAreRead() throws IOException {
        var corner = new Cell(-4_000_000, 4_000_000, 4_000_000);
        var fill = new FillCommand("meadow", new Box(Cell.ORIGIN, new Cell(1023, 0, 1023)), "stone", "");
        var watch = new WatchCommand("meadow", WatchCommand.terrainBoxOf(new Box(corner, corner), 12));
        for (Input input : List.of(
                new Input.Batch(1, 1, "", List.of(fill, watch)), new Input.Request(1, 1, new SubscribeAction(3, 12)))) {
            var line = new ByteArrayOutputStream();
            ReplayCodec.write(new ReplayRecord.Given(input), line);

            assertThat(ReplayCodec.read(new ByteArrayInputStream(line.toByteArray())))
                    .isEqualTo(new ReplayRecord.Given(input));
        }
    }

    @Test
    void aSavedRecordThatDoesNotDecodeIsTheRecordingsFault() {
        assertRefused(startWith(new byte[] {'W'}, new byte[] {-1}), "its saved world");
    }

    @Test
    void aFaultOfTheRestoreIsReportedLikeATicks() throws Exception {
        byte[] key = ByteBuffer.allocate(20)
                .put((byte) 'S')
                .putInt(6)
                .put("meadowc".getBytes(UTF_8))
                .putLong(Long.MIN_VALUE + 5)
                .array();
        var withoutPolicy = CreatureRecord.newBuilder();
        withoutPolicy.getEntityBuilder().setId(5).setType("boar");

        var outcome = replay(startWith(key, withoutPolicy.build().toByteArray()));

        assertThat(outcome.problem()).isEqualTo("restoring the saved world ends in a fault");
        assertThat(outcome.fault()).isNotNull();
    }
}
