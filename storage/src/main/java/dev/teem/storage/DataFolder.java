package dev.teem.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * Knows the layout of a data folder, the folder that holds a saved world. It creates or restores the world's database
 * there, and opens it for verification.
 */
record DataFolder(Path root) {
    static final String LOCK = "world.lock";
    private static final String CREATING = "world.creating";
    private static final String RESTORING = "world.restoring";
    private static final Set<String> NOT_CONTENT = Set.of("lost+found", "auth-secret", LOCK, CREATING, RESTORING);
    private static final int PROBE_BYTES = 256 * 1024;

    DataFolder {
        NativePaths.check(root);
    }

    Path world() {
        return root.resolve("world");
    }

    Path checkpoints() {
        return root.resolve("before-migration");
    }

    boolean hasWorld() {
        try {
            return !Disk.list(world()).isEmpty();
        } catch (IOException e) {
            throw StorageException.cannot("read", root, e);
        }
    }

    /** Opens the world read-only. Throws if it is damaged or too new for this release. */
    Database examine(Format format) {
        Database database = Database.readOnly(world());
        try {
            format.refuseNewer(database.formatVersion(), root);
            database.verify();
            return database;
        } catch (RuntimeException e) {
            database.close();
            throw e;
        }
    }

    void createWorld(Format format) {
        if (Files.exists(root.resolve(RESTORING))) {
            throw StorageException.damaged(root, "a restore into it did not finish; run the restore again");
        }
        int worldId = ThreadLocalRandom.current().nextInt();
        build(
                CREATING,
                database -> database.commit(Format.stamp(new Batch(), Format.record(format.version(), worldId))));
    }

    void restoreWorld(Consumer<Database> fill) {
        build(RESTORING, fill);
    }

    /** Builds the world under another name and then renames it, so that a folder called "world" is always complete. */
    private void build(String stagingName, Consumer<Database> fill) {
        Path staging = root.resolve(stagingName);
        try {
            Disk.deleteTree(root.resolve(CREATING));
            for (Path leftover : Disk.list(staging)) {
                Disk.deleteTree(leftover);
            }
            Disk.createFolder(staging); // RocksDB would make it too, but logs an error first.
            try (Database database = Database.create(staging)) {
                fill.accept(database);
            }
            Disk.publish(staging, world());
        } catch (IOException e) {
            throw StorageException.cannot("write to", root, e);
        } finally {
            Disk.discard(staging);
        }
    }

    void refuseUnlessEmpty() {
        try {
            for (Path entry : Disk.list(root)) {
                if (!NOT_CONTENT.contains(entry.getFileName().toString())) {
                    throw new StorageException(
                            StorageException.Reason.NOT_EMPTY,
                            root + " is not empty: it holds " + entry.getFileName() + "; restore into an empty folder");
                }
            }
        } catch (IOException e) {
            throw StorageException.cannot("read", root, e);
        }
    }

    /**
     * Throws unless the disk accepts a synced write. This test costs far less than a failed attempt to reopen the
     * database.
     */
    void probe() {
        Path probe = world().resolve("probe");
        try {
            Files.write(probe, new byte[PROBE_BYTES]);
            try (var channel = FileChannel.open(probe, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        } catch (IOException e) {
            throw StorageException.cannot("write to", world(), e);
        } finally {
            Disk.discard(probe);
        }
    }
}
