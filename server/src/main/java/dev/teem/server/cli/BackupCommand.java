package dev.teem.server.cli;

import dev.teem.storage.Backups;
import dev.teem.storage.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = {
            "Backs up a running or stopped world, and reads the backup back.",
            "Without --url it reads the data folder, or asks the server if one has that folder open.%n"
        },
        footer = "  teem backup /backups")
final class BackupCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "The folder to add a backup to, on the server's machine.")
    Path folder = Path.of("");

    @Mixin
    AdminPort admin = new AdminPort();

    @Mixin
    Credentials credentials = new Credentials();

    @Override
    int run(Shell shell) throws IOException, Failed {
        shell.out().println(admin.url == null ? fromHere(shell) : fromServer(shell));
        return 0;
    }

    private String fromHere(Shell shell) throws IOException, Failed {
        try {
            Backups.Backup backup = Backups.takeStopped(credentials.data.folder, folder, Integer.MAX_VALUE);
            return "Backed up " + backup.records() + " records to " + backup.file();
        } catch (StorageException e) {
            if (e.reason() != StorageException.Reason.IN_USE) {
                throw e;
            }
            return fromServer(shell);
        }
    }

    private String fromServer(Shell shell) throws IOException, Failed {
        String command = "backup " + folder.toAbsolutePath();
        return admin.console(shell, credentials.token(shell), command, false, ConsoleCommand.PATIENCE)
                .orFail();
    }
}
