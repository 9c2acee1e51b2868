package dev.teem.server.tools.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.HdrHistogram.Histogram;

/** Runs {@code teem serve} as a child process for a benchmark, and samples its counters. */
final class ServerProcess {
    private static final String ENDED = "the server has ended";
    private static final Duration ANSWER_TIMEOUT = Duration.ofMinutes(3);
    private static final Pattern RESIDENT = Pattern.compile("VmRSS:\\s+(\\d+)");

    private final BenchOptions benchOptions;
    private final PauseLog pauseLog;
    private final Process process;
    private final long startNanos = System.nanoTime();
    /** The probe's output lines. An empty {@code Optional} marks the end of the output. */
    private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();

    private int port;
    private double startMillis;

    ServerProcess(BenchOptions benchOptions, Map<String, String> variables, List<String> options, PauseLog pauseLog)
            throws IOException {
        this.benchOptions = benchOptions;
        this.pauseLog = pauseLog;
        var arguments = new ArrayList<>(List.of("serve", "--probe", "--port=0", "--ws-port=0", "--admin-port=0"));
        arguments.addAll(options);
        var builder = new ProcessBuilder(benchOptions.server().with(pauseLog.jvmOption(), arguments))
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("TEEM_"));
        builder.environment().putAll(variables);
        process = builder.start();
        var reader = new Thread(this::readOutput, "teem-bench-server");
        reader.setDaemon(true);
        reader.start();
    }

    private void readOutput() {
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.startsWith(Probe.LINE_PREFIX)) {
                    answers.add(Optional.of(line.substring(Probe.LINE_PREFIX.length())));
                } else if (!line.contains(" INFO ")) {
                    benchOptions.reportProgress("server: " + line);
                }
            }
        } catch (IOException e) {
            // Killing the process closes its output under the reader.
        }
        answers.add(Optional.empty());
    }

    void awaitReady() throws InterruptedException {
        String ended = benchOptions.server().isThisBuild()
                ? ENDED
                : ENDED
                        + " before it was ready. Its jar may be too old for this workload's content, options or saved data";
        port = Integer.parseInt(awaitAnswer(ended));
        startMillis = (System.nanoTime() - startNanos) / 1e6;
    }

    int port() {
        return port;
    }

    /** Returns the time from the start of the process until the server was ready. */
    double startMillis() {
        return startMillis;
    }

    ProcessSample read() throws IOException, InterruptedException {
        String answer = ask(Probe.COUNTERS);
        Duration cpu = process.info()
                .totalCpuDuration()
                .orElseThrow(() -> new BenchException("this system does not tell a process's CPU time"));
        return new ProcessSample(
                ProcessSample.parseCounters(answer),
                cpu.toNanos(),
                residentMiB(),
                ThreadTimes.read(process.pid()),
                pauseLog.readNanos());
    }

    /** Adds the duration of each handover that has ended here since the last call. */
    void takeHandoverTicks(Histogram ticks) throws InterruptedException {
        for (String pair : words(ask(Probe.HANDOVERS))) {
            String[] parts = pair.split("=", 2);
            ticks.recordValueWithCount(Long.parseLong(parts[0]), Long.parseLong(parts[1]));
        }
    }

    /** Of the names from prefix-0 up to a count, returns those under which a new space would run in this process. */
    List<String> spacesPlacedHere(String prefix, int count) throws InterruptedException {
        List<String> names = words(ask(Probe.PLACED + " " + prefix + " " + count));
        // The probe of version 0.1 answers every request with its counters.
        if (!names.stream().allMatch(name -> name.startsWith(prefix))) {
            throw new BenchException("the server's jar cannot run this workload: it does not place spaces");
        }
        return names;
    }

    private static List<String> words(String answer) {
        return answer.isEmpty() ? List.of() : List.of(answer.split(" ", -1));
    }

    private String ask(String request) throws InterruptedException {
        try {
            process.getOutputStream().write((request + "\n").getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw new BenchException(ENDED, e);
        }
        return awaitAnswer(ENDED);
    }

    private String awaitAnswer(String messageIfEnded) throws InterruptedException {
        Optional<String> answer = answers.poll(ANSWER_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        if (answer == null) {
            throw new BenchException("the server did not answer within " + ANSWER_TIMEOUT.toSeconds() + " s");
        }
        return answer.orElseThrow(() -> new BenchException(messageIfEnded));
    }

    private double residentMiB() throws IOException {
        Path status = Path.of("/proc", Long.toString(process.pid()), "status");
        var resident = RESIDENT.matcher(Files.exists(status) ? Files.readString(status) : "");
        return resident.find() ? Long.parseLong(resident.group(1)) / 1024.0 : Double.NaN;
    }

    /**
     * Stops servers by closing their input instead of sending a signal, so that they exit normally and a profiler can
     * write its file. They stop together, so that no node takes over the spaces of another.
     */
    static void closeAll(List<ServerProcess> servers) {
        servers.forEach(ServerProcess::closeInput);
        servers.forEach(ServerProcess::awaitExit);
    }

    private void closeInput() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            // The process has already ended.
        }
    }

    private void awaitExit() {
        process.onExit().completeOnTimeout(process, 15, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
    }
}
