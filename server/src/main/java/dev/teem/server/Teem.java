package dev.teem.server;

import dev.teem.content.ContentException;
import dev.teem.server.cli.BackupCommand;
import dev.teem.server.cli.CheckCommand;
import dev.teem.server.cli.CliContext;
import dev.teem.server.cli.CliException;
import dev.teem.server.cli.ConsoleCommand;
import dev.teem.server.cli.EnvironmentDefaults;
import dev.teem.server.cli.HealthCommand;
import dev.teem.server.cli.InitCommand;
import dev.teem.server.cli.OptionConverters;
import dev.teem.server.cli.ReplayCommand;
import dev.teem.server.cli.RestoreCommand;
import dev.teem.server.cli.Subcommand;
import dev.teem.server.cli.TokenCommand;
import dev.teem.server.cli.UnpackNativesCommand;
import dev.teem.server.runtime.StartException;
import dev.teem.server.runtime.Version;
import dev.teem.server.tools.bench.BenchException;
import dev.teem.server.tools.cli.BenchCommand;
import dev.teem.server.tools.cli.BotsCommand;
import dev.teem.server.tools.cli.DemoCommand;
import dev.teem.server.tools.cli.ProbedServeCommand;
import dev.teem.server.tools.cli.SimulateCommand;
import dev.teem.server.tools.cli.TrainCommand;
import dev.teem.storage.StorageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point of the {@code teem} program. It parses the arguments, runs the subcommand, and turns a failure into
 * one line and an exit code.
 */
@Command(
        name = "teem",
        description = "A headless, authoritative world server.",
        customSynopsis = "teem COMMAND [OPTIONS]",
        commandListHeading = "%nCommands:%n",
        usageHelpWidth = 100,
        footerHeading = "%nExample:%n",
        footer = {
            "  teem demo",
            "",
            "'teem COMMAND --help' tells more. Exit codes: 0 success, 1 failure, 2 wrong usage or content."
        })
public final class Teem {
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            DemoCommand.class,
            ProbedServeCommand.class,
            InitCommand.class,
            CheckCommand.class,
            SimulateCommand.class,
            TokenCommand.class,
            ConsoleCommand.class,
            BotsCommand.class,
            BenchCommand.class,
            ReplayCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            HealthCommand.class,
            CompletionCommand.class,
            TrainCommand.class,
            UnpackNativesCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Prints the version.")
    boolean version;

    private Teem() {}

    public static void main(String[] arguments) {
        System.exit(run(CliContext.ofProcess(), arguments));
    }

    public static int run(CliContext cli, String... arguments) {
        try {
            return dispatch(cli, commandLine(arguments.length == 0 ? "" : arguments[0]), arguments);
        } catch (ParameterException e) {
            return printError(cli, CliException.USAGE, hideDatabaseUrls(explain(e), arguments));
        } catch (ContentException e) {
            e.errors().forEach(cli.err()::println);
            return CliException.USAGE;
        } catch (CliException e) {
            return printError(cli, e.exitCode(), String.valueOf(e.getMessage()));
        } catch (StartException | StorageException | BenchException e) {
            return printError(cli, CliException.FAILURE, String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return printError(cli, CliException.FAILURE, CliException.describe(e));
        } catch (Exception e) {
            e.printStackTrace(cli.err()); // A bug in the program itself.
            return CliException.FAILURE;
        } finally {
            cli.out().flush();
        }
    }

    /**
     * Builds the picocli model. That takes time for each subcommand, so if the word names a subcommand, the others are
     * left out.
     */
    public static CommandLine commandLine(String word) {
        var line = new CommandLine(new Teem());
        var named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(word))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        return line.registerConverter(Path.class, new OptionConverters.FilePath())
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true);
    }

    private static int dispatch(CliContext cli, CommandLine line, String[] arguments) throws Exception {
        ParseResult parsed = line.parseArgs(arguments);
        ParseResult chosen = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (parsed.isVersionHelpRequested()) {
            cli.out().println("teem " + Version.text());
            return 0;
        } else if (parsed.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
            chosen.commandSpec().commandLine().usage(cli.out());
            return 0;
        } else if (chosen.commandSpec().userObject() instanceof Subcommand command) {
            EnvironmentDefaults.apply(cli, chosen);
            return command.run(cli);
        }
        line.usage(cli.err());
        return CliException.USAGE;
    }

    private static String explain(ParameterException fault) {
        CommandSpec command = fault.getCommandLine().getCommandSpec();
        String message = fault instanceof UnmatchedArgumentException unmatched
                ? explain(unmatched, command)
                : fault.getMessage();
        return message + " (see '" + command.qualifiedName() + " --help')";
    }

    private static String explain(UnmatchedArgumentException fault, CommandSpec command) {
        String word = fault.getUnmatched().get(0);
        String near = fault.getSuggestions().stream().limit(3).collect(Collectors.joining(" or "));
        String what = "Unknown option";
        if (!fault.isUnknownOption()) {
            what = command.parent() == null ? "Unknown command" : "Unexpected argument";
            // Other commands take a world's folder as a plain argument, so the user has probably left out --content.
            near = command.findOption("--content") == null ? near : "--content " + word;
        }
        return what + ": '" + word + "'" + (near.isEmpty() ? "" : ". Did you mean " + near + "?");
    }

    /** Picocli quotes a misplaced argument, which may be a database's URL with its password. */
    private static String hideDatabaseUrls(String message, String[] arguments) {
        String hidden = message;
        for (String argument : arguments) {
            Matcher url = Pattern.compile("(?s)(postgres(?:ql)?://).+").matcher(argument);
            if (url.find()) {
                hidden = hidden.replace(url.group(), url.group(1) + "...");
            }
        }
        return hidden;
    }

    private static int printError(CliContext cli, int exitCode, String message) {
        cli.err().println("teem: " + message.strip().replaceAll("[\\p{Cc}\\u2028\\u2029]+", " "));
        return exitCode;
    }
}
