package dev.teem.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Creates, lists and restores the backups in a folder. Each backup is one file, such as
 * {@code world-000042-20300131T040000Z-9f3c01ab.sst}. The number, not the timestamp, says which is newest, and the last
 * part is the id of the world.
 *
 * <p>The file is a RocksDB table whichever store it came from, so these methods load RocksDB's native library.
 *
 * <p>A backup gets its name only once it is synced and has been read back. The world's older backups are deleted only
 * after that, so a kill at any moment loses nothing. A backup holds only records, never the secret that signs tokens.
 */
public final class Backups {
    private static final Pattern NAME = Pattern.compile("world-(\\d{6,18})-\\d{8}T\\d{6}Z-([0-9a-f]{8})\\.sst");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** A backup that was read from end to end and found intact. */
    public record Backup(Path file, long records) {}

    private Backups() {}

    /**
     * Backs up an open {@link Store}, and then deletes all but the world's newest {@code keep} backups. The backup is a
     * snapshot as of one commit, no earlier than the last commit before this call. Commits go on meanwhile. Nothing is
     * written to the data folder, so that disk may be full.
     */
    public static Backup create(KeyValueReader world, Path folder, int keep) {
        if (keep < 1) {
            throw new IllegalArgumentException("at least 1 backup must be kept, not " + keep);
        }
        NativeLibrary.load();
        NativePaths.check(folder);
        Path unfinished = folder.resolve("unfinished.tmp");
        FolderLock lock = FolderLock.forWriting(folder, "backup.lock");
        try (lock) {
            try {
                Files.deleteIfExists(unfinished);
                BackupFile.Summary written = BackupFile.write(world, unfinished);
                if (!BackupFile.verify(unfinished).equals(written)) {
                    throw StorageException.damaged(unfinished, "it does not read back as it was written");
                }
                return new Backup(publish(unfinished, folder, written.worldId(), keep), written.records());
            } finally {
                DurableFiles.deleteQuietly(unfinished);
            }
        } catch (IOException e) {
            throw StorageException.cannot("write to", folder, e);
        }
    }

    /** Backs up a data folder that no server has open, without changing it. */
    public static Backup createOffline(Path data, Path folder, int keep) {
        NativeLibrary.load();
        var source = new DataFolder(data);
        if (!source.hasWorld()) {
            throw new StorageException(StorageException.Reason.MISSING, data + " holds no saved world");
        }
        FolderLock lock = FolderLock.forReading(data, DataFolder.LOCK);
        try (lock;
                RocksDatabase world = source.openVerified(StoreFormat.CURRENT)) {
            return create(world, folder, keep);
        }
    }

    /** Returns the backups in a folder, oldest first. */
    public static List<Path> list(Path folder) {
        try {
            return DurableFiles.list(folder).stream()
                    .filter(file -> number(file) >= 0)
                    .sorted(Comparator.comparingLong(Backups::number))
                    .toList();
        } catch (IOException e) {
            throw StorageException.cannot("read", folder, e);
        }
    }

    /** Returns one world's backups in a folder, oldest first. */
    public static List<Path> list(Path folder, int worldId) {
        return ofWorld(list(folder), worldId);
    }

    /**
     * Restores a backup file, or the newest backup in a folder, into an empty data folder. It fails if the newest
     * backup is damaged or the folder holds backups of several worlds, so that the operator chooses a file.
     */
    public static Backup restore(Path source, Path data) {
        var target = new DataFolder(data);
        target.requireEmpty();
        Backup backup = verify(source);
        FolderLock lock = FolderLock.forWriting(data, DataFolder.LOCK);
        try {
            target.requireEmpty(); // A server may have come and gone before the lock was taken.
            target.restoreWorld(database -> BackupFile.copyInto(backup.file(), database));
        } catch (RuntimeException e) {
            lock.closeAndCleanUp();
            throw e;
        }
        lock.close();
        return backup;
    }

    /** Reads a backup file, or the newest backup in a folder, and throws unless this release can restore it. */
    public static Backup verify(Path source) {
        NativeLibrary.load();
        Path file = Files.isRegularFile(source) ? source : newest(source);
        NativePaths.check(file);
        BackupFile.Summary summary = BackupFile.verify(file);
        StoreFormat.CURRENT.requireSupported(summary.formatVersion(), file.toString());
        return new Backup(file, summary.records());
    }

    /** Throws unless the records are empty, or hold only what an unfinished restore has left. */
    public static void requireRestorable(KeyValueReader target) {
        if (target.get(StoreKeys.format()) != null
                || (!target.isEmpty() && target.get(StoreKeys.restoring()) == null)) {
            throw new StorageException(
                    StorageException.Reason.NOT_EMPTY,
                    target.location() + " already holds a world; restore into an empty database");
        }
    }

    /**
     * Restores into a store that cannot be built aside and renamed, as a folder is. The last commit writes the format
     * record. Until then {@link StoreFormat#holdsWorld} refuses the records, and another restore starts over.
     */
    public static void restoreInPlace(Backup backup, KeyValueWriter target) {
        requireRestorable(target);
        target.commit(
                new StoreBatch().deletePrefixUnchecked(new byte[0]).putUnchecked(StoreKeys.restoring(), new byte[0]));
        BackupFile.copyInto(backup.file(), target);
        target.commit(new StoreBatch().deleteUnchecked(StoreKeys.restoring()));
    }

    private static Path publish(Path finished, Path folder, int worldId, int keep) throws IOException {
        List<Path> all = list(folder);
        long number = all.stream().mapToLong(Backups::number).max().orElse(0) + 1;
        List<Path> older = ofWorld(all, worldId);
        Path file = folder.resolve(
                String.format(Locale.ROOT, "world-%06d-%s-%08x.sst", number, STAMP.format(Instant.now()), worldId));
        DurableFiles.publish(finished, file);
        for (Path expired : older.subList(0, Math.max(0, older.size() - (keep - 1)))) {
            Files.deleteIfExists(expired);
        }
        return file;
    }

    private static Path newest(Path folder) {
        var byWorld = new LinkedHashMap<String, Path>();
        list(folder).forEach(file -> byWorld.put(worldOf(file), file));
        if (byWorld.isEmpty()) {
            throw new StorageException(StorageException.Reason.MISSING, "there is no backup in " + folder);
        } else if (byWorld.size() > 1) {
            throw new StorageException(
                    StorageException.Reason.REJECTED,
                    folder + " holds backups of several worlds; name a file. The newest of each are "
                            + byWorld.values());
        }
        return byWorld.values().iterator().next();
    }

    private static List<Path> ofWorld(List<Path> backups, int worldId) {
        String mark = HexFormat.of().toHexDigits(worldId);
        return backups.stream().filter(file -> worldOf(file).equals(mark)).toList();
    }

    private static String worldOf(Path backup) {
        return NAME.matcher(backup.getFileName().toString()).replaceFirst("$2");
    }

    private static long number(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        return name.matches() ? Long.parseLong(name.group(1)) : -1;
    }
}
