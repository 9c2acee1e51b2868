package dev.teem.storage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rocksdb.WALRecoveryMode;

/**
 * The result of checking a world's write-ahead logs and manifest before RocksDB replays them.
 *
 * @param firstSequence the sequence number of the oldest logged change
 * @param recovery the strictest mode in which RocksDB accepts the logs' tails
 * @param tornManifest null unless a power cut tore the manifest
 */
record WriteAheadLogs(
        OptionalLong firstSequence,
        WALRecoveryMode recovery,
        @Nullable TornManifest tornManifest) {
    private static final Pattern LOG = Pattern.compile("\\d+\\.log");
    private static final Pattern CURRENT = Pattern.compile("MANIFEST-\\d+\n");
    private static final int MAX_CURRENT_BYTES = 64;

    /** Refuses a folder whose manifest or logs are missing, or damaged anywhere but at the tail. */
    static WriteAheadLogs check(Path folder) {
        try {
            TornManifest tornManifest = LogFile.checkManifest(manifest(folder));
            List<Path> logs = DurableFiles.list(folder).stream()
                    .filter(file -> LOG.matcher(file.getFileName().toString()).matches())
                    .sorted(Comparator.comparingInt(
                                    (Path file) -> file.toString().length())
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
            if (logs.isEmpty()) {
                throw StorageException.damaged(folder, "its write-ahead log is missing");
            }
            OptionalLong first = OptionalLong.empty();
            OptionalLong next = OptionalLong.empty();
            boolean unwrittenTail = false;
            for (Path path : logs) {
                LogFile log = LogFile.checkWriteAheadLog(path);
                // A start that dropped a torn commit continues from that commit's sequence number, and may crash before
                // it deletes the old log.
                if (unwrittenTail
                        && first.isPresent()
                        && log.firstSequence().isPresent()
                        && !log.firstSequence().equals(next)) {
                    throw StorageException.damaged(path, "the log before it is incomplete");
                }
                first = first.isPresent() ? first : log.firstSequence();
                next = log.nextSequence().isPresent() ? log.nextSequence() : next;
                unwrittenTail |= log.endsUnwritten();
            }
            return new WriteAheadLogs(
                    first,
                    unwrittenTail ? WALRecoveryMode.PointInTimeRecovery : WALRecoveryMode.TolerateCorruptedTailRecords,
                    tornManifest);
        } catch (IOException e) {
            throw StorageException.cannot("read", folder, e);
        }
    }

    private static Path manifest(Path folder) throws IOException {
        Path current = folder.resolve("CURRENT");
        if (!Files.exists(current)) {
            throw StorageException.damaged(folder, "its file CURRENT is missing");
        }
        String name;
        try (InputStream in = Files.newInputStream(current)) {
            name = new String(in.readNBytes(MAX_CURRENT_BYTES), StandardCharsets.ISO_8859_1);
        }
        if (!CURRENT.matcher(name).matches()) {
            throw StorageException.damaged(current, "it does not name a manifest");
        }
        Path manifest = folder.resolve(name.strip());
        if (!Files.exists(manifest)) {
            throw StorageException.damaged(folder, "its file " + name.strip() + " is missing");
        }
        return manifest;
    }
}
