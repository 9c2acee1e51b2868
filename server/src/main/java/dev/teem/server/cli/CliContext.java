package dev.teem.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.Map;

/**
 * The environment variables and standard streams with which a command runs. Results go to {@code out}, and everything
 * else to {@code err}.
 */
public record CliContext(
        Map<String, String> environment, BufferedReader in, PrintWriter out, PrintWriter err, boolean isTerminal) {
    public static CliContext ofProcess() {
        return new CliContext(
                System.getenv(),
                new BufferedReader(new InputStreamReader(System.in, UTF_8)),
                new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                hasTerminal());
    }

    /**
     * Returns whether the process has a terminal. Java 22 to 24 give a console for a pipe too, so
     * {@code Console.isTerminal} is asked where it exists.
     */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    /**
     * Returns an environment variable's value, or "" if it is unset. A {@code tcp://} value counts as unset, since
     * Kubernetes sets {@code TEEM_PORT} to such an address for a service named teem.
     */
    public String environmentVariable(String name) {
        String value = environment.getOrDefault(name, "");
        return value.startsWith("tcp://") ? "" : value;
    }
}
