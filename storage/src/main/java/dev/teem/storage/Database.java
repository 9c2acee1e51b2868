package dev.teem.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.DbPath;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.slf4j.LoggerFactory;

/**
 * An open RocksDB database, whose errors are translated into {@link StorageException}s. Any thread may use it, but none
 * during or after {@link #close}.
 */
final class Database implements Records, AutoCloseable {
    private final Path folder;
    private final Tuning tuning;
    private final RocksDB rocks;

    private Database(Path folder, Tuning tuning, RocksDB rocks) {
        this.folder = folder;
        this.tuning = tuning;
        this.rocks = rocks;
    }

    static Database create(Path folder) {
        var tuning = new Tuning();
        tuning.options().setCreateIfMissing(true).setErrorIfExists(true);
        return writable(folder, tuning);
    }

    static Database writable(Path folder) {
        WriteAheadLogs logs = WriteAheadLogs.check(folder);
        if (logs.recovery() == WALRecoveryMode.PointInTimeRecovery) {
            LoggerFactory.getLogger(Store.class)
                    .warn(
                            "Opening {} without its last commit, which is only partly on the disk, as after a power cut",
                            folder);
        }
        if (logs.tornManifest() != null) {
            try {
                logs.tornManifest().dropTornRecord();
            } catch (IOException e) {
                throw StorageException.cannot("write to", folder, e);
            }
        }
        var tuning = new Tuning();
        tuning.options().setWalRecoveryMode(logs.recovery());
        return writable(folder, tuning);
    }

    private static Database writable(Path folder, Tuning tuning) {
        try {
            return new Database(folder, tuning, RocksDB.open(tuning.options(), folder.toString()));
        } catch (RocksDBException e) {
            tuning.close();
            throw StorageException.cannot("write to", folder, e);
        }
    }

    /** Opens the folder without changing it, and refuses it if commits are missing from its logs or manifest. */
    static Database readOnly(Path folder) {
        WriteAheadLogs logs = WriteAheadLogs.check(folder);
        if (logs.tornManifest() == null) {
            return readOnly(folder, folder, logs);
        }
        try (var scratch = new TempFolder("teem-manifest-")) { // RocksDB reads the manifest only while it opens.
            logs.tornManifest().copyIntactPart(scratch.path());
            return readOnly(folder, scratch.path(), logs);
        } catch (IOException e) {
            throw StorageException.cannot("read", folder, e);
        }
    }

    private static Database readOnly(Path folder, Path manifestFolder, WriteAheadLogs logs) {
        // RocksDB mistakes a truncated manifest for an older manifest, and would skip the commits in between.
        if (logs.firstSequence().isPresent()
                && logs.firstSequence().getAsLong() > lastSequenceInTables(folder, manifestFolder) + 1) {
            throw StorageException.damaged(folder, "commits are missing between its tables and its log");
        }
        var tuning = new Tuning();
        tuning.options().setWalRecoveryMode(logs.recovery()).setWalDir(folder.toString());
        return readOnly(folder, manifestFolder, tuning);
    }

    private static Database readOnly(Path folder, Path manifestFolder, Tuning tuning) {
        tuning.options().setDbPaths(List.of(new DbPath(folder, Long.MAX_VALUE)));
        try {
            return new Database(
                    folder, tuning, RocksDB.openReadOnly(tuning.quiet().options(), manifestFolder.toString()));
        } catch (RocksDBException e) {
            tuning.close();
            throw StorageException.reading(folder, e);
        }
    }

    private static long lastSequenceInTables(Path folder, Path manifestFolder) {
        var tuning = new Tuning();
        tuning.options().setWalDir(folder.resolve("..").toString()); // The parent folder has no logs to replay.
        try (Database tables = readOnly(folder, manifestFolder, tuning)) {
            return tables.rocks.getLatestSequenceNumber();
        }
    }

    /** Verifies the checksum of every block of every table. */
    void verify() {
        try {
            rocks.verifyChecksum();
        } catch (RocksDBException e) {
            throw StorageException.reading(folder, e);
        }
    }

    void commit(Batch batch) {
        try (var changes = new WriteBatch();
                var options = new WriteOptions()) {
            batch.addTo(changes);
            rocks.write(options.setSync(true), changes);
        } catch (RocksDBException e) {
            throw StorageException.cannot("write to", folder, e);
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        try {
            return rocks.get(key);
        } catch (RocksDBException e) {
            throw StorageException.reading(folder, e);
        }
    }

    @Override
    public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
        try (var end = new Slice(Keys.after(prefix));
                var options = new ReadOptions();
                RocksIterator cursor = rocks.newIterator(options.setIterateUpperBound(end))) {
            for (cursor.seek(prefix); cursor.isValid(); cursor.next()) {
                visitor.accept(cursor.key(), cursor.value());
            }
            cursor.status(); // Damage ends the loop as silently as the last key does, so check for it.
        } catch (RocksDBException e) {
            throw StorageException.reading(folder, e);
        }
    }

    @Override
    public int formatVersion() {
        return Format.parse(get(Keys.format()), folder).getVersion();
    }

    @Override
    public int worldId() {
        return Format.parse(get(Keys.format()), folder).getWorldId();
    }

    long property(String name) {
        try {
            return rocks.getLongProperty(name);
        } catch (RocksDBException e) {
            throw StorageException.cannot("read " + name + " of", folder, e);
        }
    }

    @Override
    public void close() {
        rocks.close();
        tuning.close();
    }
}
