package dev.teem.server.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command. Its fields are its options, and hold nothing heavy: {@code teem --help} makes one of each. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExample:%n", usageHelpWidth = 100)
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = Integer.MAX_VALUE,
            description = "Shows this help.")
    boolean help;

    /** Gives the exit code. */
    abstract int run(Shell shell) throws Exception;
}
