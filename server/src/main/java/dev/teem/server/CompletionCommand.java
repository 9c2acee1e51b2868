package dev.teem.server;

import dev.teem.server.cli.CliContext;
import dev.teem.server.cli.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** The {@code completion} command. It is beside {@link Teem} because it needs the options of every subcommand. */
@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footer = "  source <(teem completion)")
final class CompletionCommand extends Subcommand {
    @Override
    public int run(CliContext cli) {
        cli.out().print(AutoComplete.bash("teem", Teem.commandLine("")));
        return 0;
    }
}
