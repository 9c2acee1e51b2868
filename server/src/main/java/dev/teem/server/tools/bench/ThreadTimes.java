package dev.teem.server.tools.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The CPU time of each thread of a process at one moment, by thread id. It is empty on systems other than Linux. */
record ThreadTimes(Map<String, ThreadTime> byId) {
    record ThreadTime(String name, long cpuNanos) {}

    /** Threads with one job. Linux keeps only the first 15 characters of a thread's name. */
    enum Group {
        SOCKETS("cpuSockets", "sockets", "teem-net.*"),
        TICK("cpuTick", "tick", "teem-tick(-[\\d-]+)?"),
        SAVING("cpuSaving", "saving", "(teem-save|teem-load|teem-database|rocksdb).*"),
        COMPILER("cpuCompiler", "JIT compiler", "(C[12] Compiler|Sweeper).*"),
        COLLECTOR("cpuCollector", "collector", "(VM Thread|GC Thread|G1 |Z[A-Z]|Shenandoah).*");

        final String key;
        final String label;
        private final Pattern names;

        Group(String key, String label, String names) {
            this.key = key;
            this.label = label;
            this.names = Pattern.compile(names);
        }
    }

    static ThreadTimes read(long pid) throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        var byId = new HashMap<String, ThreadTime>();
        if (Files.exists(process.resolve("schedstat"))) {
            try (DirectoryStream<Path> threads = Files.newDirectoryStream(process.resolve("task"))) {
                for (Path thread : threads) {
                    readThread(thread, byId);
                }
            }
        }
        return new ThreadTimes(byId);
    }

    private static void readThread(Path thread, Map<String, ThreadTime> byId) {
        try {
            String name = Files.readString(thread.resolve("comm"), ISO_8859_1).strip();
            String cpuNanos = Files.readString(thread.resolve("schedstat")).split(" ", 2)[0];
            byId.put(String.valueOf(thread.getFileName()), new ThreadTime(name, Long.parseLong(cpuNanos)));
        } catch (IOException e) {
            // The thread has ended since it was listed.
        }
    }

    /** Returns a group's CPU time since an earlier moment, without that of threads which have ended meanwhile. */
    double millisSince(ThreadTimes earlier, Group group) {
        long nanos = 0;
        for (var thread : byId.entrySet()) {
            if (group.names.matcher(thread.getValue().name()).matches()) {
                ThreadTime before = earlier.byId.get(thread.getKey());
                nanos += thread.getValue().cpuNanos() - (before == null ? 0 : before.cpuNanos());
            }
        }
        return byId.isEmpty() ? Double.NaN : nanos / 1e6;
    }
}
