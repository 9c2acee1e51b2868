package dev.teem.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A file lock that keeps other Teem servers, backups and restores from writing to a folder, until it is closed or the
 * process ends. RocksDB's own lock is not enough: it is not taken for reading, and it is dropped while the store
 * reopens.
 */
final class FolderLock implements AutoCloseable {
    /**
     * The lock files that this process holds. Closing any descriptor of a file drops the process's lock on it, so a
     * second attempt to lock a file must not even open it.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final boolean created;
    private @Nullable FileChannel channel;

    private FolderLock(Path file) {
        this.file = file;
        this.created = !Files.exists(file);
    }

    /** Takes an exclusive lock, creating the folder and the lock file if necessary. */
    static FolderLock forWriting(Path folder, String name) {
        try {
            DurableFiles.createFolder(folder);
            return acquire(folder, name, false);
        } catch (IOException e) {
            throw StorageException.cannot("write to", folder, e);
        }
    }

    /** Takes a shared lock, which keeps writers out. It writes nothing, so it works on a read-only volume. */
    static FolderLock forReading(Path folder, String name) {
        try {
            return acquire(folder, name, true);
        } catch (IOException e) {
            throw StorageException.cannot("read", folder, e);
        }
    }

    private static FolderLock acquire(Path folder, String name, boolean shared) throws IOException {
        var lock = new FolderLock(folder.toRealPath().resolve(name));
        if (!HELD.add(lock.file)) {
            throw inUse(folder);
        }
        boolean locked = false;
        try {
            locked = lock.tryLock(shared);
        } finally {
            if (!locked) {
                lock.close();
            }
        }
        if (!locked) {
            throw inUse(folder);
        }
        return lock;
    }

    private boolean tryLock(boolean shared) throws IOException {
        if (shared && created) {
            return true; // A writer would have made the file.
        }
        channel = shared
                ? FileChannel.open(file, StandardOpenOption.READ)
                : FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
    }

    private static StorageException inUse(Path folder) {
        return new StorageException(
                StorageException.Reason.IN_USE, folder + " is in use by another Teem server, backup or restore");
    }

    /** Releases a lock taken for writing, and deletes the lock file if this lock created it. */
    void closeAndCleanUp() {
        if (created) {
            DurableFiles.deleteQuietly(file);
        }
        close();
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            throw StorageException.cannot("unlock", file, e);
        } finally {
            HELD.remove(file);
        }
    }
}
