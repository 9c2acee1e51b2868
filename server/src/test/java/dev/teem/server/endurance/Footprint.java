package dev.teem.server.endurance;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What a server holds at one moment. It is read from Linux's /proc, and sizes are in bytes. */
record Footprint(long resident, long openFiles, long writeAheadLogs, long otherData) {
    static Footprint of(long pid, Path data) throws IOException {
        Path process = Path.of("/proc", Long.toString(pid));
        Predicate<File> isLog = file -> file.getName().matches("\\d+\\.log");
        return new Footprint(
                resident(process), openFiles(process), size(data.toFile(), isLog), size(data.toFile(), isLog.negate()));
    }

    long folder() {
        return writeAheadLogs + otherData;
    }

    private static long resident(Path process) throws IOException {
        return Files.readAllLines(process.resolve("status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                .findFirst()
                .orElseThrow();
    }

    private static long openFiles(Path process) throws IOException {
        try (Stream<Path> files = Files.list(process.resolve("fd"))) {
            return files.count();
        }
    }

    /** Unlike Files.walk, this does not mind a file that RocksDB deletes meanwhile. */
    private static long size(File file, Predicate<File> counts) {
        File[] children = file.listFiles();
        if (children == null) {
            return counts.test(file) ? file.length() : 0;
        }
        return Stream.of(children).mapToLong(child -> size(child, counts)).sum();
    }
}
