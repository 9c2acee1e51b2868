package dev.teem.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Helpers that inspect a data folder and damage its files. */
final class DataFolders {
    private DataFolders() {}

    static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    static Map<String, String> contents(KeyValueReader records, String prefix) {
        var found = new LinkedHashMap<String, String>();
        records.scan(
                bytes(prefix),
                (key, value) -> found.put(
                        new String(key, StandardCharsets.ISO_8859_1), new String(value, StandardCharsets.ISO_8859_1)));
        return found;
    }

    /** Returns every path under a folder, with a checksum of each file. */
    static Map<Path, Long> fingerprint(Path folder) throws IOException {
        var sums = new TreeMap<Path, Long>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList()) {
                var crc = new CRC32();
                // Empty files are not read, because opening a lock file would drop this process's lock on it.
                if (Files.isRegularFile(path) && Files.size(path) > 0) {
                    crc.update(Files.readAllBytes(path));
                }
                sums.put(path, crc.getValue());
            }
        }
        return sums;
    }

    static Path largest(Path data, String namePart) throws IOException {
        return DurableFiles.list(data.resolve("world")).stream()
                .filter(file -> file.getFileName().toString().contains(namePart))
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
    }

    static void flipBit(Path file, long at) throws IOException {
        byte[] content = Files.readAllBytes(file);
        content[(int) at] ^= 0x10;
        Files.write(file, content);
    }

    static byte[] noise(long seed, int length) {
        byte[] noise = new byte[length];
        new Random(seed).nextBytes(noise);
        return noise;
    }

    static void assertRefusedUntouched(Path folder, StorageException.Reason reason, Runnable attempt)
            throws IOException {
        Map<Path, Long> before = fingerprint(folder);
        assertThatThrownBy(attempt::run).isInstanceOfSatisfying(StorageException.class, refusal -> {
            assertThat(refusal.reason()).as(refusal.getMessage()).isEqualTo(reason);
            assertThat(refusal.getMessage()).hasLineCount(1);
        });
        assertThat(fingerprint(folder)).isEqualTo(before);
    }
}
