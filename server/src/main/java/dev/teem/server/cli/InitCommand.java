package dev.teem.server.cli;

import dev.teem.content.StarterWorld;
import dev.teem.server.core.behavior.goal.Goals;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Writes a small commented world to start from.",
        footer = "  teem init my-world && teem demo --content my-world")
public final class InitCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A new folder, or one that holds no content.")
    Path folder = Path.of("");

    @Override
    public int run(CliContext cli) throws IOException, CliException {
        try {
            StarterWorld.writeTo(folder, Goals.CATALOG)
                    .forEach(file -> cli.out().println("Wrote " + file));
        } catch (FileAlreadyExistsException e) {
            String reason = e.getReason() == null ? "is not a folder" : e.getReason();
            throw new CliException(e.getFile() + " " + reason + "; nothing was written");
        }
        cli.out().println("See it, and edit it while it runs: teem demo --content " + shellWord(folder.toString()));
        return 0;
    }

    /** Quotes text where this system's shell would split or expand it. */
    private static String shellWord(String text) {
        if (text.matches("[\\p{L}\\p{N}_./:-]+")) {
            return text;
        }
        return File.separatorChar == '/' ? "'" + text.replace("'", "'\\''") + "'" : '"' + text + '"';
    }
}
