package dev.teem.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/**
 * A temporary folder that only its owner can read. Closing it deletes it with all its contents. Any thread may close
 * it, and more than once.
 */
public final class TempFolder implements AutoCloseable {
    private final Path path;

    public TempFolder(String prefix) throws IOException {
        path = Files.createTempDirectory(prefix);
    }

    public Path path() {
        return path;
    }

    @Override
    public synchronized void close() {
        try {
            DurableFiles.deleteTree(path);
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(TempFolder.class).warn("Cannot remove {}: {}", path, e.toString());
        }
    }
}
