package dev.teem.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "health",
        description = "Exits with 0 if a server is ready: restored, and able to save.",
        footer = "  teem health --url http://127.0.0.1:7779")
final class HealthCommand extends Subcommand {
    @Mixin
    AdminPort admin = new AdminPort();

    @Override
    int run(Shell shell) throws Failed {
        AdminPort.Response response = admin.get(shell, "/readyz");
        if (!response.isOk()) {
            throw new Failed("not ready: " + response.describe());
        }
        shell.out().println("ready");
        return 0;
    }
}
