package dev.teem.server.core.command;

import dev.teem.server.core.base.Saved;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

/**
 * What the world keeps in memory of a keyed batch. Erasing it also erases the batch's {@link SavedBatch}.
 *
 * @param resultBytes about how large the results are on the wire
 */
public record SavedBatchKey(long hash, long tick, int commands, int resultBytes) implements Saved {
    /** The hash is part of the saved format. */
    public static long hashOf(String key) {
        var uuid = UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8));
        return uuid.getMostSignificantBits() ^ uuid.getLeastSignificantBits();
    }
}
