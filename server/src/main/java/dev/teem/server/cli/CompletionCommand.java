package dev.teem.server.cli;

import dev.teem.server.Teem;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

public @Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footer = "  source <(teem completion)") final class CompletionCommand extends Subcommand {
    @Override
    public int run(CliContext cli) {
        cli.out().print(AutoComplete.bash("teem", Teem.commandLine("")));
        return 0;
    }
}
