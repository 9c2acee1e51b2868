package dev.teem.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** A folder that only its owner can read, and that is removed with all in it. Any thread may close it, and again. */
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
            Disk.deleteTree(path);
        } catch (IOException | UncheckedIOException e) {
            LoggerFactory.getLogger(TempFolder.class).warn("Cannot remove {}: {}", path, e.toString());
        }
    }
}
