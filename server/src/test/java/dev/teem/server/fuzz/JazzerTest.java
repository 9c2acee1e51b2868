package dev.teem.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs Jazzer on every parser at once, or on those in {@code -Dteem.fuzz=WIRE,CONSOLE}, for long enough that each has a
 * core for {@code -Dteem.fuzzSeconds}.
 *
 * <p>Each has a folder in {@code target/fuzz} with its log, the input of any finding, and a corpus that the next run builds
 * on. To repeat a finding, copy its input into that corpus.
 */
@Tag("long")
@Tag("fuzz")
class JazzerTest {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int SECONDS =
            Integer.getInteger("teem.fuzzSeconds", 600) * Math.max(CORES, chosen().size()) / CORES;
    private static final int SECONDS_AN_INPUT = 60;
    private static final int SECONDS_TO_START = 300;
    private static final Pattern DONE = Pattern.compile("#(\\d+)\\s+DONE\\s+cov: (\\d+) ft: (\\d+) corp: (\\d+)");

    @Test
    void noInputCrashesHangsOrExhaustsAParser() throws Exception {
        var running = new TreeMap<FuzzedParser, Process>();
        var findings = new ArrayList<String>();
        try {
            for (FuzzedParser parser : chosen()) {
                running.put(parser, start(parser));
            }
            var cpu = awaitAll(running);
            for (var entry : running.entrySet()) {
                Process jazzer = entry.getValue();
                Path log = folderOf(entry.getKey()).resolve("jazzer.log");
                if (!report(entry.getKey(), log, cpu.get(entry.getKey()))
                        || jazzer.isAlive()
                        || jazzer.exitValue() != 0) {
                    findings.add(entry.getKey() + ": see " + log);
                }
            }
        } finally {
            running.values().forEach(Process::destroyForcibly);
        }
        assertThat(findings).isEmpty();
    }

    /** Gives the CPU time that each has had. A process that has ended no longer tells, so they are asked as they go. */
    private static Map<FuzzedParser, Duration> awaitAll(Map<FuzzedParser, Process> running)
            throws InterruptedException {
        var cpu = new TreeMap<FuzzedParser, Duration>();
        int seconds = 0;
        do {
            running.forEach((parser, jazzer) ->
                    cpu.put(parser, jazzer.info().totalCpuDuration().orElse(cpu.getOrDefault(parser, Duration.ZERO))));
            TimeUnit.SECONDS.sleep(1);
        } while (running.values().stream().anyMatch(Process::isAlive)
                && ++seconds < SECONDS_TO_START + SECONDS + SECONDS_AN_INPUT);
        return cpu;
    }

    private static List<FuzzedParser> chosen() {
        String names = System.getProperty("teem.fuzz");
        return names == null
                ? List.of(FuzzedParser.values())
                : Stream.of(names.split(",")).map(FuzzedParser::valueOf).toList();
    }

    private static Path folderOf(FuzzedParser parser) {
        return Path.of("target", "fuzz", parser.name().toLowerCase(Locale.ROOT)).toAbsolutePath();
    }

    private static Process start(FuzzedParser parser) throws Exception {
        Path folder = folderOf(parser);
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        List<byte[]> seeds = parser.target().seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve(JazzerEntry.SEED + i), seeds.get(i));
        }
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx384m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+EnableDynamicAgentLoading",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + JazzerEntry.class.getName(),
                        "--target_args=" + parser,
                        "--instrumentation_includes=dev.teem.**",
                        // Jazzer's hook on Unsafe throws inside Netty's queues, and hooking libraries is slow.
                        "--custom_hook_includes=dev.teem.**",
                        "-max_total_time=" + SECONDS,
                        "-timeout=" + SECONDS_AN_INPUT,
                        "-rss_limit_mb=1024",
                        "-max_len=20000",
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("jazzer.log").toFile())
                .start();
    }

    /** Prints how a run ended, and says whether it went the whole way. */
    private static boolean report(FuzzedParser parser, Path log, Duration cpu) throws IOException {
        List<String> lines = Files.readAllLines(log, ISO_8859_1);
        var done = DONE.matcher(String.join("\n", lines));
        if (!done.find()) {
            System.out.println(parser + " did not finish:");
            lines.subList(Math.max(0, lines.size() - 60), lines.size()).forEach(System.out::println);
            return false;
        }
        System.out.printf(
                "%-10s %s executions in %s s (%s s of CPU), %s edges and %s features covered, %s inputs kept%n",
                parser, done.group(1), SECONDS, cpu.toSeconds(), done.group(2), done.group(3), done.group(4));
        return true;
    }
}
