package dev.teem.storage;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.storage.v1.BatchKeyRecord;
import dev.teem.storage.v1.BatchRecord;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The part of the migration from format 1 to format 2 that moves the saved results of keyed batches. A batch is a list
 * of commands, and its optional key makes it run only once. Each batch's results move under the hash of its key, and
 * get a small index record, which the server reads at startup instead of the results.
 *
 * <p>It holds about a megabyte at a time. The old records stay until the last commit, so a folder whose migration was
 * cut short is still a valid folder of format 1.
 */
final class BatchKeyMigration implements StoreFormat.Migration {
    private static final byte OLD_RESULTS = 'B';
    private static final byte RESULTS = 'R';
    private static final byte KEYS = 'K';
    private static final int MAX_COMMIT_BYTES = 1 << 20;

    @Override
    public StoreBatch changesFor(KeyValueWriter old) {
        var copier = new Copier(old);
        old.scan(new byte[] {OLD_RESULTS}, (key, value) -> copier.copy(value));
        return copier.batch.deletePrefix(new byte[] {OLD_RESULTS});
    }

    private static final class Copier {
        private final KeyValueWriter database;
        /** The first commit clears whatever an earlier attempt left. */
        private StoreBatch batch =
                new StoreBatch().deletePrefix(new byte[] {RESULTS}).deletePrefix(new byte[] {KEYS});

        private long pendingBytes;

        Copier(KeyValueWriter database) {
            this.database = database;
        }

        void copy(byte[] value) {
            var results = parse(value);
            var uuid = UUID.nameUUIDFromBytes(results.getKeyBytes().toByteArray());
            long hash = uuid.getMostSignificantBits() ^ uuid.getLeastSignificantBits();
            var key = BatchKeyRecord.newBuilder()
                    .setHash(hash)
                    .setTick(results.getTick())
                    .setCommands(results.getResultsCount())
                    .setResultBytes(value.length);
            batch.put(keyOf(RESULTS, hash), value)
                    .put(keyOf(KEYS, results.getTick(), hash), key.build().toByteArray());
            pendingBytes += value.length;
            if (pendingBytes >= MAX_COMMIT_BYTES) {
                database.commit(batch);
                batch = new StoreBatch();
                pendingBytes = 0;
            }
        }
    }

    private static BatchRecord parse(byte[] value) {
        try {
            return BatchRecord.parseFrom(value);
        } catch (InvalidProtocolBufferException e) {
            throw new StorageException(
                    StorageException.Reason.DAMAGED,
                    "the saved results of a batch cannot be read (" + e.getMessage() + "); restore a backup");
        }
    }

    private static byte[] keyOf(byte tag, long... numbers) {
        var key = ByteBuffer.allocate(1 + Long.BYTES * numbers.length).put(tag);
        for (long number : numbers) {
            key.putLong(number ^ Long.MIN_VALUE);
        }
        return key.array();
    }
}
