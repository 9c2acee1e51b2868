package dev.teem.server.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.fuzz.Target;
import dev.teem.server.runtime.WireTarget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The lines of a recording, unzipped. A line that is accepted must have every part that a replay relies on. */
public final class RecordingTarget implements Target {
    @Override
    public List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        seeds.add(write(
                new Line.Header("1.0.0"),
                new Line.File("world.yaml", "world: {}".getBytes(UTF_8)),
                new Line.Stored(new byte[] {'W'}, new byte[] {8, 1}),
                new Line.Started()));
        seeds.add(write(
                new Line.Given(new Input.Join(1, new Account("ann", true), "")),
                new Line.Loaded("guest ann"),
                new Line.Reloaded(-1, 1),
                new Line.Given(new Input.DiskSaved(3)),
                new Line.Ran(4, null)));
        for (Input input : WireTarget.sampleInputs()) {
            seeds.add(write(new Line.Given(input), new Line.Ran(1, 77L)));
        }
        return seeds;
    }

    private static byte[] write(Line... lines) throws IOException {
        var out = new ByteArrayOutputStream();
        for (Line line : lines) {
            Lines.write(line, out);
        }
        return out.toByteArray();
    }

    @Override
    public boolean accepts(byte[] input) {
        var in = new ByteArrayInputStream(input);
        try {
            for (Line line = Lines.read(in); line != null; line = Lines.read(in)) {
                assertThat(line).hasNoNullFieldsOrPropertiesExcept("hash");
            }
            return true;
        } catch (IOException refusal) {
            return false;
        }
    }
}
