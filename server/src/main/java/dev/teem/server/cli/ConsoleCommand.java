package dev.teem.server.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "console",
        description = "Runs one admin command on a server, or each line that is typed or piped in.",
        footer = {"  teem console why east-pasture", "  teem console help"})
public final class ConsoleCommand extends Subcommand {
    /** Long enough for the slowest command, a backup of a large world. */
    static final Duration RESPONSE_TIMEOUT = Duration.ofHours(1);

    /** More than the admin port accepts, so this limit only stops input that is not a list of commands. */
    static final int MAX_LINE_CHARS = 64 * 1024;

    @Parameters(paramLabel = "COMMAND", description = "The command and its words; 'help' lists them.")
    List<String> words = new ArrayList<>();

    @Mixin
    AdminClient admin = new AdminClient();

    @Mixin
    Credentials credentials = new Credentials();

    @Option(names = "--json", description = "Answers in JSON.")
    boolean json;

    @Override
    public int run(CliContext cli) throws IOException, CliException {
        if (words.isEmpty()) {
            return prompt(cli);
        }
        cli.out().println(sendCommand(cli, String.join(" ", words)).bodyOrThrow());
        return 0;
    }

    /**
     * Runs each line of standard input as a command, and goes on after a refusal. If the input is not a terminal, the
     * exit code reports the refusal.
     */
    private int prompt(CliContext cli) throws IOException, CliException {
        if (cli.isTerminal()) {
            cli.out().println(sendCommand(cli, "status").bodyOrThrow());
            cli.out().println("'help' lists the commands, and 'quit' leaves.");
        }
        int exitCode = 0;
        for (String line = readLine(cli); !line.equals("quit") && !line.equals("exit"); line = readLine(cli)) {
            try {
                if (!line.isEmpty()) {
                    cli.out().println(sendCommand(cli, line).bodyOrThrow());
                }
            } catch (CliException e) {
                cli.err().println(e.getMessage());
                exitCode = cli.isTerminal() ? 0 : e.exitCode();
            }
        }
        return exitCode;
    }

    private static String readLine(CliContext cli) throws IOException, CliException {
        if (cli.isTerminal()) {
            cli.out().print("teem> ");
            cli.out().flush();
        }
        int next = cli.in().read();
        if (next < 0) {
            return "quit";
        }
        var line = new StringBuilder();
        for (; next >= 0 && next != '\n' && next != '\r'; next = cli.in().read()) {
            if (line.length() == MAX_LINE_CHARS) {
                throw CliException.usage("a line of input is over the limit of " + MAX_LINE_CHARS + " characters");
            }
            line.append((char) next);
        }
        if (next == '\r' && cli.isTerminal()) {
            cli.in().read(); // Windows ends a typed line with CR LF, and the LF would bring a second prompt.
        }
        return line.toString().strip();
    }

    private AdminClient.Response sendCommand(CliContext cli, String command) throws IOException, CliException {
        return admin.console(cli, credentials.token(cli), command, json, RESPONSE_TIMEOUT);
    }
}
