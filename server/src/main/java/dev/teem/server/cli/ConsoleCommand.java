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
final class ConsoleCommand extends Subcommand {
    /** Long enough for the slowest command, a backup of a large world. */
    static final Duration PATIENCE = Duration.ofHours(1);

    /** More than the admin port accepts, so this limit only stops input that is not a list of commands. */
    static final int MAX_LINE_CHARS = 64 * 1024;

    @Parameters(paramLabel = "COMMAND", description = "The command and its words; 'help' lists them.")
    List<String> words = new ArrayList<>();

    @Mixin
    AdminPort admin = new AdminPort();

    @Mixin
    Credentials credentials = new Credentials();

    @Option(names = "--json", description = "Answers in JSON.")
    boolean json;

    @Override
    int run(Shell shell) throws IOException, Failed {
        if (words.isEmpty()) {
            return prompt(shell);
        }
        shell.out().println(ask(shell, String.join(" ", words)).orFail());
        return 0;
    }

    /**
     * Runs each line of standard input as a command, and goes on after a refusal. If the input is not a terminal, the
     * exit code reports the refusal.
     */
    private int prompt(Shell shell) throws IOException, Failed {
        if (shell.isTerminal()) {
            shell.out().println(ask(shell, "status").orFail());
            shell.out().println("'help' lists the commands, and 'quit' leaves.");
        }
        int exitCode = 0;
        for (String line = next(shell); !line.equals("quit") && !line.equals("exit"); line = next(shell)) {
            try {
                if (!line.isEmpty()) {
                    shell.out().println(ask(shell, line).orFail());
                }
            } catch (Failed e) {
                shell.err().println(e.getMessage());
                exitCode = shell.isTerminal() ? 0 : e.exitCode();
            }
        }
        return exitCode;
    }

    private static String next(Shell shell) throws IOException, Failed {
        if (shell.isTerminal()) {
            shell.out().print("teem> ");
            shell.out().flush();
        }
        int next = shell.in().read();
        if (next < 0) {
            return "quit";
        }
        var line = new StringBuilder();
        for (; next >= 0 && next != '\n' && next != '\r'; next = shell.in().read()) {
            if (line.length() == MAX_LINE_CHARS) {
                throw Failed.usage("a line of input is over the limit of " + MAX_LINE_CHARS + " characters");
            }
            line.append((char) next);
        }
        if (next == '\r' && shell.isTerminal()) {
            shell.in().read(); // Windows ends a typed line with CR LF, and the LF would bring a second prompt.
        }
        return line.toString().strip();
    }

    private AdminPort.Response ask(Shell shell, String command) throws IOException, Failed {
        return admin.console(shell, credentials.token(shell), command, json, PATIENCE);
    }
}
