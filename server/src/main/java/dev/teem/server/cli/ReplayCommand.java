package dev.teem.server.cli;

import dev.teem.content.ContentException;
import dev.teem.content.Plural;
import dev.teem.server.admin.logging.Logs;
import dev.teem.server.replay.Replay;
import dev.teem.storage.TempFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Runs a recording of 'teem serve --record' again, and compares the state hash of every tick.",
        footer = "  teem replay night.rec")
public final class ReplayCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "The recording.")
    Path file = Path.of("");

    @Override
    public int run(CliContext cli) throws ContentException, IOException, CliException {
        Logs.onlyWarnings();
        Replay.Outcome outcome = replay(cli);
        if (outcome.problem() == null) {
            cli.out().println("Replayed " + Plural.count(outcome.ticks(), "tick") + ": every state hash is equal.");
            return 0;
        } else if (outcome.fault() != null) {
            outcome.fault().printStackTrace(cli.err());
        }
        throw new CliException("after " + Plural.count(outcome.ticks(), "equal tick") + ", " + outcome.problem()
                + " (recorded by version " + outcome.version() + ")");
    }

    private Replay.Outcome replay(CliContext cli) throws ContentException, IOException, CliException {
        try (var channel = FileChannel.open(file);
                var scratch = new TempFolder("teem-replay-");
                var bar = new ProgressBar(cli)) {
            long size = channel.size();
            try {
                return Replay.run(
                        Channels.newInputStream(channel),
                        scratch.path(),
                        ticks -> bar.show(
                                (double) positionOf(channel) / size, done -> Plural.count(done, "tick"), ticks));
            } catch (IOException e) {
                throw new CliException(file + " is not a whole recording: " + CliException.describe(e));
            }
        }
    }

    private static long positionOf(FileChannel channel) {
        try {
            return channel.position();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
