package dev.teem.server.tools.cli;

import dev.teem.server.cli.CliContext;
import dev.teem.server.cli.ServeCommand;
import dev.teem.server.runtime.Server;
import dev.teem.server.tools.bench.Probe;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Adds the hidden {@code --probe} flag to {@code teem serve}. The benchmark starts its server with this flag, to read
 * the server's counters. The flag is declared here so that the server does not depend on the tools.
 */
@Command(name = "serve")
public final class ProbedServeCommand extends ServeCommand {
    @Option(names = "--probe", hidden = true, description = "Answers the benchmark on standard input and output.")
    boolean probe;

    @Override
    protected int awaitExit(Server server, CliContext cli) throws IOException {
        if (!probe) {
            return super.awaitExit(server, cli);
        }
        Probe.serve(server, cli.in(), cli.out());
        return server.stop();
    }
}
