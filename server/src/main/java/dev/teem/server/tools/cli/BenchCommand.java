package dev.teem.server.tools.cli;

import dev.teem.content.ContentException;
import dev.teem.server.admin.logging.Logs;
import dev.teem.server.cli.CliContext;
import dev.teem.server.cli.CliException;
import dev.teem.server.cli.OptionConverters;
import dev.teem.server.cli.ShutdownHook;
import dev.teem.server.cli.Subcommand;
import dev.teem.server.tools.bench.Bench;
import dev.teem.server.tools.bench.BenchOptions;
import dev.teem.server.tools.bench.BenchReport;
import dev.teem.server.tools.bench.ServerCommand;
import dev.teem.server.tools.bench.Workload;
import dev.teem.storage.postgres.DatabaseUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description = {
            "Measures a server in a process of its own, under real clients.",
            "It fails if it achieves under 90%% of a workload's figures, or if a client and the server disagree.",
            "",
            "  meadow [P [C]]  P players (200) circle among C walking creatures (50 each)",
            "  crowd           300 players and 3,000 creatures in one place",
            "  churn           200 players run over hills; 200 creatures a second come and go",
            "  hunt            200 players kill 100 creatures a second; 200 pets contest the drops",
            "  mesh            hunt, on a level of triangles with ramps, bridges and rooms",
            "  battle [N]      N fighters (5,000) of two factions, with a player watching each 50",
            "  city            100,000 residents of 2,000 buildings; 1,000 step out each second",
            "  asleep [N]      10 players online among N homeworlds (10,000), and then among 10",
            "  settle [N]      200 first joins into a universe of N holdings (100,000)",
            "  idle            the bundled world's start, and its cost with no players",
            "  storm           500 joins at once beside 100 players",
            "  rush            500 joins at once, the moment that a cold server is ready",
            "  cluster [N]     N nodes (2) on PostgreSQL, each with 100 traveling players in ten spaces",
            "  standalone      one node's share of cluster, in one process with a data folder%n"
        },
        footer = "  teem bench meadow 200 10000 --json")
public final class BenchCommand extends Subcommand {
    private static final String DATABASE = "--database";

    @Parameters(index = "0", paramLabel = "NAME", description = "The workload.")
    String name = "";

    @Parameters(
            index = "1..*",
            paramLabel = "SIZE",
            converter = OptionConverters.NotNegative.class,
            description = "Its numbers, if it takes any.")
    List<Integer> sizes = new ArrayList<>();

    @Option(names = "--json", description = "Prints one line of JSON in place of the table.")
    boolean json;

    @Option(
            names = "--warmup",
            paramLabel = "SECONDS",
            converter = OptionConverters.NotNegative.class,
            description = "The wait between a full population and measuring; rush has none. Default: ${DEFAULT-VALUE}.")
    int warmup = 20;

    @Option(
            names = "--seconds",
            paramLabel = "SECONDS",
            converter = OptionConverters.Positive.class,
            description =
                    "How long to measure; settle, storm and rush end with their joins. Default: ${DEFAULT-VALUE}.")
    int seconds = 30;

    @Option(
            names = "--jvm",
            paramLabel = "OPTION",
            description = "One more option for the server's JVM, as in --jvm=-XX:StartFlightRecording=filename=a.jfr")
    List<String> jvmOptions = new ArrayList<>();

    @Option(
            names = "--jar",
            paramLabel = "FILE",
            description =
                    "Measures the server of this jar, from any release, under this build's clients. It runs with the"
                            + " jvm.options, and any serial-gc.options, beside it or one folder above it.")
    @Nullable
    Path jar;

    @Option(
            names = "--jdk",
            paramLabel = "FOLDER",
            description = "The home of the JDK that runs the server. Default: the JDK that runs the clients.")
    @Nullable
    Path jdk;

    @Option(
            names = DATABASE,
            paramLabel = "URL",
            description = "For cluster: an empty database, which keeps the run's world. TEEM_DATABASE is not read."
                    + " Default: a PostgreSQL server of its own, in a temporary folder.")
    @Nullable
    String database;

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public int run(CliContext cli) throws IOException, ContentException, InterruptedException, CliException {
        Workload workload = workload();
        Logs.onlyWarnings();
        String title = Stream.concat(Stream.of(name), sizes.stream().map(String::valueOf))
                .collect(Collectors.joining(" "));
        var benchOptions = new BenchOptions(
                warmup,
                seconds,
                serverCommand(),
                databaseUrl(workload, cli),
                message -> cli.err().println(title + ": " + message));
        try (var shutdownHook = new ShutdownHook();
                var bench = new Bench(benchOptions)) {
            shutdownHook.onStop(() -> abort(bench));
            BenchReport report = bench.run(title, workload);
            cli.out().println(json ? report.toJson() : report.toTable());
            if (!report.failures().isEmpty()) {
                throw new CliException("the run does not count. " + String.join("; ", report.failures()));
            }
            return 0;
        }
    }

    private Workload workload() throws CliException {
        try {
            return Workload.of(name, sizes);
        } catch (IllegalArgumentException e) {
            throw CliException.usage(String.valueOf(e.getMessage()));
        }
    }

    private ServerCommand serverCommand() throws CliException {
        try {
            return ServerCommand.of(jar, jdk, jvmOptions);
        } catch (IllegalArgumentException e) {
            throw CliException.usage(String.valueOf(e.getMessage()));
        }
    }

    /** Only the command line counts, because TEEM_DATABASE names the database of a real world. */
    private @Nullable String databaseUrl(Workload workload, CliContext cli) throws CliException {
        if (database == null || !command.commandLine().getParseResult().hasMatchedOption(DATABASE)) {
            return null;
        } else if (!workload.usesDatabase()) {
            throw CliException.usage(DATABASE + " is only for the workload cluster");
        }
        try {
            DatabaseUrl.parse(database, cli.environment());
        } catch (IllegalArgumentException e) {
            throw CliException.usage("Invalid value for " + DATABASE + ": " + e.getMessage());
        }
        return database;
    }

    private static int abort(Bench bench) {
        bench.close();
        return CliException.FAILURE;
    }
}
