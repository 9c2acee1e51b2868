package dev.teem.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "health",
        description = "Exits with 0 if a server is ready: restored, and able to save.",
        footer = "  teem health --url http://127.0.0.1:7779")
public final class HealthCommand extends Subcommand {
    @Mixin
    AdminClient admin = new AdminClient();

    @Override
    public int run(CliContext cli) throws CliException {
        AdminClient.Response response = admin.get(cli, "/readyz");
        if (!response.isOk()) {
            throw new CliException("not ready: " + response.describe());
        }
        cli.out().println("ready");
        return 0;
    }
}
