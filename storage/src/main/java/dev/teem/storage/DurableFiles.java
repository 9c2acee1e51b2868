package dev.teem.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.rocksdb.util.Environment;
import org.slf4j.LoggerFactory;

/** File operations that have to survive a crash. */
final class DurableFiles {
    private DurableFiles() {}

    /** Returns the folder's entries, sorted, or none if the folder does not exist. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    static void createFolder(Path folder) throws IOException {
        Path parent = folder.toAbsolutePath().getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            createFolder(parent);
            Files.createDirectories(folder);
            syncFolder(parent);
        }
    }

    /** Renames a finished file or folder atomically and durably. Both paths must be in the same folder. */
    static void publish(Path finished, Path target) throws IOException {
        Files.move(finished, target, StandardCopyOption.ATOMIC_MOVE);
        syncFolder(target.toAbsolutePath().resolveSibling("."));
    }

    static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : list(path)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(path);
    }

    /**
     * Deletes scratch files and only logs a failure, since the caller may already be reporting a more important error.
     */
    static void deleteQuietly(Path path) {
        try {
            deleteTree(path);
        } catch (IOException e) {
            LoggerFactory.getLogger(DurableFiles.class).debug("Could not remove {}", path, e);
        }
    }

    private static void syncFolder(Path folder) throws IOException {
        if (Environment.isWindows()) {
            return; // Windows cannot open a folder as a file.
        }
        try (var channel = FileChannel.open(folder, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
