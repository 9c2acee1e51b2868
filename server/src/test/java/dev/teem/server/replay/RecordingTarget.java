package dev.teem.server.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.ContentException;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.player.Account;
import dev.teem.server.fuzz.FuzzTarget;
import dev.teem.server.runtime.WireTarget;
import dev.teem.storage.TempFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Fuzzes the reader of recordings. Each input is read from its first byte to its last, content included. Only one input
 * form is also replayed, because a replay needs RocksDB and is a hundred times slower.
 */
@SuppressWarnings("EnumOrdinal") // The tag is only ever read back by this class.
public final class RecordingTarget implements FuzzTarget {
    private enum Form {
        ZIPPED,
        LINES,
        LINES_TO_REPLAY
    }

    private static final Input JOIN = new Input.Join(1, new Account("ann", true), "");

    @Override
    public List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (Input input : WireTarget.sampleInputs()) {
            seeds.add(FuzzTarget.tagged(Form.LINES.ordinal(), oneTickOf(input)));
        }
        seeds.add(FuzzTarget.tagged(Form.ZIPPED.ordinal(), FuzzTarget.zip(oneTickOf(JOIN))));
        try (var fixture = new RecordingFixture()) {
            var boar = new SpawnCommand("meadow", "boar", "", 0, Scene.at(2, 0), true, false, 0);
            var meat = new SpawnCommand("meadow", "", "meat", 1, Scene.at(2, 0), false, false, 0);
            var samples = WireTarget.sampleInputs();
            var acts = samples.stream().filter(Input.Request.class::isInstance).toList();
            var everyCommand = List.of(samples.get(samples.size() - 1));
            List<Input> spawns = List.of(new Input.Batch(2, 1, "spawns", List.of(boar, meat)));
            List<Input> reload =
                    List.of(new Input.Batch(-1, 1, "", List.of(new ReloadCommand(RecordingFixture.CONTENT))));
            for (var script : List.of(List.of(List.of(JOIN), spawns, acts), List.of(everyCommand, reload))) {
                seeds.add(FuzzTarget.tagged(Form.LINES_TO_REPLAY.ordinal(), fixture.record(script)));
            }
        }
        return seeds;
    }

    private static byte[] oneTickOf(Input input) throws IOException {
        String world = "{world: {start: {space: a, at: [0, 1, 0]}}, spaces: {a: {terrain: {host: {}}}}}";
        var out = new ByteArrayOutputStream();
        for (ReplayRecord line : List.of(
                new ReplayRecord.Header("1.0.0"),
                new ReplayRecord.File("world.yaml", world.getBytes(UTF_8)),
                new ReplayRecord.Started(),
                new ReplayRecord.Given(input),
                new ReplayRecord.Ran(1, null))) {
            ReplayCodec.write(line, out);
        }
        return out.toByteArray();
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        Form form = Form.values()[FuzzTarget.tagOf(input) % Form.values().length];
        byte[] zipped = form == Form.ZIPPED ? FuzzTarget.restOf(input) : FuzzTarget.zip(FuzzTarget.restOf(input));
        try (var recording = new Recording(new ByteArrayInputStream(zipped))) {
            recording.readStart(batch -> {});
            while (recording.readTick() != null) {}
            return form != Form.LINES_TO_REPLAY || replays(zipped);
        } catch (IOException | ContentException refusal) {
            return false;
        }
    }

    private static boolean replays(byte[] zipped) throws IOException, ContentException {
        try (var scratch = new TempFolder("teem-fuzz-")) {
            var outcome = Replay.run(new ByteArrayInputStream(zipped), scratch.path(), ticks -> {});
            return outcome.problem() == null;
        }
    }
}
