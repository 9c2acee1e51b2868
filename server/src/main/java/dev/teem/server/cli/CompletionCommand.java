package dev.teem.server.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footer = "  source <(teem completion)")
final class CompletionCommand extends Subcommand {
    @Override
    int run(CliContext cli) {
        cli.out().print(AutoComplete.bash("teem", Teem.commandLine("")));
        return 0;
    }
}
