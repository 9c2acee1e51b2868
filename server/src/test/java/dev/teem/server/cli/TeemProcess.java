package dev.teem.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.client.ClientBuilder;
import dev.teem.client.TeemClient;
import dev.teem.server.Teem;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The real program in a process of its own, on the tests' class path.
 *
 * <pre>{@code
 * try (var teem = TeemProcess.serve(data, "--content", world.toString())) {
 *     var ann = teem.client("ann", Role.PLAYER).build();
 *     ...
 *     teem.kill();
 * }
 * }</pre>
 */
public final class TeemProcess implements AutoCloseable {
    public static final String SECRET = "the tests' secret, of more than 32 bytes";
    /** The environment that makes a process sign and accept the tokens of {@link #token}, and listen on free ports. */
    public static final Map<String, String> ENVIRONMENT = Map.of(
            Secrets.VARIABLE,
            SECRET,
            "TEEM_PORT",
            "0",
            "TEEM_WS_PORT",
            "0",
            "TEEM_ADMIN_PORT",
            "0",
            "TEEM_CLUSTER_PORT",
            "0");

    /** How long to wait for a process. A machine that is busy with other work may need {@code -Dteem.patienceSeconds}. */
    public static final Duration TIMEOUT = Duration.ofSeconds(Long.getLong("teem.patienceSeconds", 90));

    private static final List<String> QUICK_START = List.of(
            "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "--enable-native-access=ALL-UNNAMED");
    private static final String LISTENING = "Listening: tcp=\\S+:(\\d+) ws=\\S+:(\\d+) admin=\\S+:(\\d+)";

    private final Process process;
    private final StringBuilder output = new StringBuilder();
    private final Thread reader = new Thread(this::readOutput, "teem-output");
    private boolean outputEnded;

    private TeemProcess(Process process) {
        this.process = process;
        reader.setDaemon(true);
        reader.start();
    }

    /** Runs {@code serve} with {@link #ENVIRONMENT}, and waits until it listens. */
    public static TeemProcess serve(Path data, String... options) {
        return serve(QUICK_START, data, options);
    }

    /** Runs {@code serve} with these JVM options in place of the default ones, which favor a quick start. */
    public static TeemProcess serve(List<String> jvmOptions, Path data, String... options) {
        var arguments = new ArrayList<>(List.of("serve", "--data", data.toString()));
        arguments.addAll(List.of(options));
        var teem = start(jvmOptions, ENVIRONMENT, arguments.toArray(String[]::new));
        try {
            teem.await(LISTENING);
            return teem;
        } catch (AssertionError e) {
            teem.close();
            throw e;
        }
    }

    /** Starts any {@code teem} command without waiting for it. It sees no TEEM_ variables but the given ones. */
    public static TeemProcess start(Map<String, String> environment, String... arguments) {
        return start(QUICK_START, environment, arguments);
    }

    /** Starts any {@code teem} command with these JVM options in place of the default ones. */
    public static TeemProcess start(List<String> jvmOptions, Map<String, String> environment, String... arguments) {
        var program = new ArrayList<>(List.of(Teem.class.getName()));
        program.addAll(List.of(arguments));
        return java(jvmOptions, environment, program);
    }

    /** Runs a Java source file on the tests' class path. The list holds the file and then its arguments. */
    static TeemProcess java(List<String> program) {
        return java(QUICK_START, Map.of(), program);
    }

    private static TeemProcess java(List<String> jvmOptions, Map<String, String> environment, List<String> program) {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmOptions);
        if (Runtime.version().feature() >= 24) {
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        command.addAll(List.of("-cp", System.getProperty("java.class.path")));
        command.addAll(program);
        return launch(command, environment);
    }

    /** Starts any other program, such as a client, and captures its output in the same way. */
    public static TeemProcess launch(List<String> command, Map<String, String> environment) {
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("TEEM_"));
        builder.environment().putAll(environment);
        try {
            return new TeemProcess(builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the JVM options that the launcher uses, followed by {@code more}, which override them. */
    public static List<String> shippedJvmOptions(String... more) {
        var options =
                new ArrayList<>(List.of("@jvm.options", "@serial-gc.options", "--enable-native-access=ALL-UNNAMED"));
        options.addAll(List.of(more));
        return options;
    }

    /** Returns a token that a server started by {@link #serve} accepts. */
    public static String token(String name, Role role) {
        try {
            return Secrets.findOrCreate(ENVIRONMENT, Path.of("")).sign(name, role, Duration.ofHours(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a builder for a TCP client that does not reconnect. */
    public ClientBuilder client(String name, Role role) {
        return TeemClient.to("tcp://127.0.0.1:" + port())
                .token(token(name, role))
                .reconnect(false);
    }

    public int port() {
        return Integer.parseInt(await(LISTENING).group(1));
    }

    public int wsPort() {
        return Integer.parseInt(await(LISTENING).group(2));
    }

    public int adminPort() {
        return Integer.parseInt(await(LISTENING).group(3));
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** Returns all standard output and standard error so far. */
    public synchronized String output() {
        return output.toString();
    }

    /** Waits for the first match in the output. It fails, with that output, if the process ends without one. */
    public synchronized MatchResult await(String regex) {
        var pattern = Pattern.compile(regex);
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            var matcher = pattern.matcher(output.toString());
            if (matcher.find()) {
                return matcher.toMatchResult();
            } else if (outputEnded || System.nanoTime() - deadline > 0) {
                throw new AssertionError("Nothing matches " + regex + " in:\n" + output);
            }
            try {
                wait(1000);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
    }

    /** Sends SIGTERM, waits for the process to end and returns its exit code. */
    public int terminate() {
        process.toHandle().destroy(); // Process.destroy would also close the output under its reader.
        return exitCode();
    }

    /** Sends a signal, such as STOP or CONT, unless the process has ended. It does not wait for the effect. */
    public void signal(String name) {
        if (isAlive()) {
            launch(List.of("sh", "-c", "kill -s $0 $1", name, Long.toString(pid())), Map.of())
                    .exitCode();
        }
    }

    /** Sends SIGKILL, and waits until the process has gone. */
    public void kill() {
        process.toHandle().destroyForcibly();
        exitCode();
    }

    /** Waits until the process has ended and all its output has been read, and returns the exit code. */
    public int exitCode() {
        try {
            if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("The process has not ended:\n" + output());
            }
            reader.join(TIMEOUT.toMillis());
            return process.exitValue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private void readOutput() {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            lines.lines().forEach(line -> append(line + "\n", false));
        } catch (IOException | UncheckedIOException e) {
            append(e + "\n", false);
        }
        append("", true);
    }

    private synchronized void append(String text, boolean last) {
        output.append(text);
        outputEnded = last;
        notifyAll();
    }

    @Override
    public void close() {
        kill();
    }
}
