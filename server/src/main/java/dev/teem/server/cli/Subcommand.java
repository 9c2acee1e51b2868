package dev.teem.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The base class of the {@code teem} subcommands. A subcommand's fields are its options, and must be cheap to create,
 * since {@code teem --help} instantiates every subcommand.
 */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExample:%n", usageHelpWidth = 100)
public abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Shows this help.")
    boolean help;

    /** Runs the command and returns its exit code. */
    public abstract int run(CliContext cli) throws Exception;
}
