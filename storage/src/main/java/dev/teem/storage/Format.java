package dev.teem.storage;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.storage.v1.FormatRecord;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The version of the saved records and the steps that lead to it: the first migration turns format 1 into 2. */
record Format(List<Migration> migrations) {
    /** To add to the saved records or change what they mean, append a migration here. Released ones never change. */
    static final Format CURRENT = new Format(List.of(new BatchKeyMigration()));

    /**
     * One step. The changes that it returns are committed together with the new version, so a crash repeats it or is past
     * it. A step that is too large for memory may first commit records that the old format does not read.
     */
    interface Migration {
        Batch changesFor(Database old);
    }

    int version() {
        return migrations.size() + 1;
    }

    Migration from(int version) {
        return migrations.get(version - 1);
    }

    void refuseNewer(int found, Path path) {
        if (found > version()) {
            throw new StorageException(
                    StorageException.Reason.NEWER_FORMAT,
                    path + " has the newer format " + found + ", and this release reads up to format " + version()
                            + "; run a newer release of Teem");
        }
    }

    static Batch stamp(Batch batch, FormatRecord record) {
        return batch.putUnchecked(Keys.format(), record.toByteArray());
    }

    static FormatRecord record(int version, int worldId) {
        return FormatRecord.newBuilder().setVersion(version).setWorldId(worldId).build();
    }

    static FormatRecord parse(byte @Nullable [] record, Path path) {
        if (record == null) {
            throw StorageException.damaged(path, "it has no format record");
        }
        try {
            var parsed = FormatRecord.parseFrom(record);
            if (parsed.getVersion() < 1) {
                throw StorageException.damaged(path, "its format record holds no version");
            }
            return parsed;
        } catch (InvalidProtocolBufferException e) {
            throw StorageException.damaged(path, "its format record is unreadable: " + e.getMessage());
        }
    }
}
