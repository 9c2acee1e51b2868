package dev.teem.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.LogCapture;
import dev.teem.server.core.MemoryDisk;
import dev.teem.server.core.Tick;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.player.Signal;
import dev.teem.storage.Store;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
    @TempDir
    Path root;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    @SuppressWarnings("try") // The pipe is only held open.
    void aRecordingWhoseFileHangsEndsOnceSixteenMebibytesWait() throws Exception {
        Path pipe = root.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        var noise = new byte[4096];
        var random = new Random(1);
        var signals = new ArrayList<Command>();
        for (int i = 0; i < 256; i++) {
            random.nextBytes(noise);
            signals.add(new SignalCommand(new Signal(1, "noise", new Bytes(noise))));
        }

        try (var neverRead = new RandomAccessFile(pipe.toFile(), "rw");
                var log = new LogCapture(Recorder.class);
                var store = Store.open(root.resolve("data"));
                var recorder = Recorder.start(pipe, "1.0.0", Map.of(), store)) {
            var world = new MemoryDisk().restore(RecordingFixture.CONTENT);
            var tick = new Tick(world, phase -> {});
            for (int mebibyte = 1; mebibyte <= 20; mebibyte++) {
                recorder.run(tick, world, List.of(new Input.Batch(1, mebibyte, "", signals)));
            }

            assertThat(log.lines()).singleElement().asString().contains("ends before tick 17");
        }
    }
}
