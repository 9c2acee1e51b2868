package dev.teem.server.cli;

import dev.teem.content.Plural;
import dev.teem.storage.Backups;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Restores a backup into an empty data folder.",
        footer = "  teem restore /backups --data restored")
public final class RestoreCommand extends Subcommand {
    @Parameters(paramLabel = "DIR|FILE", description = "A folder of backups, for its newest, or one backup file.")
    Path source = Path.of("");

    @Mixin
    DataOption data = new DataOption();

    @Override
    public int run(CliContext cli) {
        Backups.Backup backup = Backups.restore(source, data.folder);
        cli.out()
                .println("Restored " + Plural.count(backup.records(), "record") + " from " + backup.file() + " to "
                        + data.folder);
        return 0;
    }
}
