package dev.teem.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A folder of backups, each one file such as {@code world-000042-20300131T040000Z.sst}. The number, not the clock, says
 * which is newest. A backup gets its name only once it is synced and has been read back, and older ones are deleted only
 * after that, so a kill at any moment costs nothing. It holds records alone, never the secret.
 */
public final class Backups {
    private static final Pattern NAME = Pattern.compile("world-(\\d{6,18})-\\d{8}T\\d{6}Z\\.sst");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** A backup that was read from end to end and found whole. */
    public record Backup(Path file, long records, long bytes) {}

    private Backups() {}

    /**
     * Backs up an open {@link Store} as of one commit, no earlier than the last before this call, then deletes all but
     * the newest {@code keep}. Commits go on meanwhile. It writes nothing to the data folder, so that disk may be full.
     */
    public static Backup take(Records world, Path folder, int keep) {
        if (keep < 1) {
            throw new IllegalArgumentException("at least 1 backup must be kept, not " + keep);
        }
        Path unfinished = folder.resolve("unfinished.tmp");
        FolderLock lock = FolderLock.forWriting(folder, "backup.lock");
        try (lock) {
            try {
                Files.deleteIfExists(unfinished);
                BackupFile.Summary written = BackupFile.write(world, unfinished);
                if (!BackupFile.verify(unfinished).equals(written)) {
                    throw StorageException.damaged(unfinished, "it does not read back as it was written");
                }
                return describe(publish(unfinished, folder, keep), written);
            } finally {
                Disk.discard(unfinished);
            }
        } catch (IOException e) {
            throw StorageException.cannot("write to", folder, e);
        }
    }

    /** Backs up a data folder that no server has open, without changing it. */
    public static Backup takeStopped(Path data, Path folder, int keep) {
        NativeLibrary.load();
        var source = new DataFolder(data);
        if (!source.hasWorld()) {
            throw new StorageException(StorageException.Reason.MISSING, data + " holds no saved world");
        }
        FolderLock lock = FolderLock.forReading(data, DataFolder.LOCK);
        try (lock;
                Database world = source.examine(Format.CURRENT)) {
            return take(world, folder, keep);
        }
    }

    /** The backups in a folder, oldest first. */
    public static List<Path> list(Path folder) {
        try {
            return Disk.list(folder).stream()
                    .filter(file -> number(file) >= 0)
                    .sorted(Comparator.comparingLong(Backups::number))
                    .toList();
        } catch (IOException e) {
            throw StorageException.cannot("read", folder, e);
        }
    }

    /**
     * Restores a backup file, or the newest in a folder, into an empty data folder. If the newest is damaged, it is for
     * the operator to choose an older one.
     */
    public static Backup restore(Path source, Path data) {
        NativeLibrary.load();
        var target = new DataFolder(data);
        target.refuseUnlessEmpty();
        Path file = Files.isRegularFile(source) ? source : newest(source);
        BackupFile.Summary summary = BackupFile.verify(file);
        Format.CURRENT.refuseNewer(summary.formatVersion(), file);
        Backup backup = describe(file, summary);
        FolderLock lock = FolderLock.forWriting(data, DataFolder.LOCK);
        try {
            target.refuseUnlessEmpty(); // A server may have come and gone before the lock was taken.
            target.restoreWorld(database -> BackupFile.copyInto(file, database));
        } catch (RuntimeException e) {
            lock.abandon();
            throw e;
        }
        lock.close();
        return backup;
    }

    private static Path publish(Path finished, Path folder, int keep) throws IOException {
        List<Path> older = list(folder);
        long number = older.isEmpty() ? 1 : number(older.get(older.size() - 1)) + 1;
        Path file =
                folder.resolve(String.format(Locale.ROOT, "world-%06d-%s.sst", number, STAMP.format(Instant.now())));
        Disk.publish(finished, file);
        for (Path expired : older.subList(0, Math.max(0, older.size() - (keep - 1)))) {
            Files.deleteIfExists(expired);
        }
        return file;
    }

    private static Backup describe(Path file, BackupFile.Summary summary) {
        try {
            return new Backup(file, summary.records(), Files.size(file));
        } catch (IOException e) {
            throw StorageException.cannot("read", file, e);
        }
    }

    private static Path newest(Path folder) {
        List<Path> backups = list(folder);
        if (backups.isEmpty()) {
            throw new StorageException(StorageException.Reason.MISSING, "there is no backup in " + folder);
        }
        return backups.get(backups.size() - 1);
    }

    private static long number(Path file) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        return name.matches() ? Long.parseLong(name.group(1)) : -1;
    }
}
