package dev.teem.server.save;

import dev.teem.server.core.ownership.OwnerChange;
import dev.teem.server.core.ownership.Unit;
import dev.teem.storage.KeyValueReader;
import dev.teem.storage.StoreBatch;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A set of writes to the store, merged by key. It is applied by first erasing some prefixes, and then putting or
 * erasing single keys. Applying it twice is the same as applying it once, so a commit that may have failed can be
 * repeated. Not thread-safe.
 */
final class WriteSet {
    /** No prefix in this set starts with another, since each covers one space, or one player's data or holdings. */
    private final TreeSet<RecordKey> erasedPrefixes = new TreeSet<>();

    /** Each supplier encodes its record on demand, or returns null if the key is erased. */
    private final TreeMap<RecordKey, Supplier<byte @Nullable []>> values = new TreeMap<>();

    private final Map<Unit, Long> nextOwners = new HashMap<>();

    void changeOwner(OwnerChange change) {
        nextOwners.put(change.unit(), change.nextOwner());
    }

    /** Returns the units that a node of a cluster gives up together with these writes. */
    Map<Unit, Long> nextOwners() {
        return nextOwners;
    }

    void put(RecordKey key, Supplier<byte @Nullable []> value) {
        values.put(key, value);
    }

    void erase(RecordKey key) {
        values.put(key, () -> null);
    }

    void erasePrefix(RecordKey prefix) {
        var keys = values.tailMap(prefix).keySet().iterator();
        while (keys.hasNext() && keys.next().startsWith(prefix)) {
            keys.remove();
        }
        erasedPrefixes.add(prefix);
    }

    /**
     * Merges in a newer write set's writes to one key, or to the keys under a prefix. The prefix must not span several
     * spaces.
     */
    void mergePrefix(RecordKey prefix, WriteSet newer) {
        if (newer.isErasedByPrefix(prefix)) {
            erasePrefix(prefix);
        }
        for (var entry : newer.values.tailMap(prefix).entrySet()) {
            if (!entry.getKey().startsWith(prefix)) {
                break;
            }
            values.put(entry.getKey(), entry.getValue());
        }
    }

    private boolean isErasedByPrefix(RecordKey key) {
        var prefix = erasedPrefixes.floor(key);
        return prefix != null && key.startsWith(prefix);
    }

    /** Returns whether these writes decide a key's value, whatever the disk holds. */
    boolean covers(RecordKey key) {
        return values.containsKey(key) || isErasedByPrefix(key);
    }

    /**
     * Returns the value that a key will have once these writes are applied to the disk, or null if it will have none.
     */
    byte @Nullable [] get(RecordKey key, KeyValueReader disk) {
        var value = values.get(key);
        if (value != null) {
            return value.get();
        }
        return isErasedByPrefix(key) ? null : disk.get(key.bytes());
    }

    /**
     * Visits, in key order, the records under a prefix as they will be once these writes are applied to the disk. This
     * write set must hold no keys outside the prefix, and its values are consumed.
     */
    void drain(RecordKey prefix, KeyValueReader disk, BiConsumer<RecordKey, byte[]> visitor) {
        drainOver(prefix, onDisk -> disk.scan(prefix.bytes(), onDisk), visitor);
    }

    /** Works like {@link #drain}, over the records that {@code diskScan} hands to its argument in key order. */
    void drainOver(
            RecordKey prefix, Consumer<BiConsumer<byte[], byte[]>> diskScan, BiConsumer<RecordKey, byte[]> visitor) {
        if (!isErasedByPrefix(prefix)) {
            diskScan.accept((bytes, value) -> {
                var key = new RecordKey(bytes);
                boolean overwritten = values.containsKey(key);
                while (!values.isEmpty() && values.firstKey().compareTo(key) <= 0) {
                    visitFirst(visitor);
                }
                if (!overwritten) {
                    visitor.accept(key, value);
                }
            });
        }
        while (!values.isEmpty()) {
            visitFirst(visitor);
        }
    }

    private void visitFirst(BiConsumer<RecordKey, byte[]> visitor) {
        var first = values.pollFirstEntry();
        byte[] value = first.getValue().get();
        if (value != null) {
            visitor.accept(first.getKey(), value);
        }
    }

    /** Encodes every record into a batch for the store. Other threads may read this write set meanwhile. */
    StoreBatch toBatch() {
        var batch = new StoreBatch();
        erasedPrefixes.forEach(prefix -> batch.deletePrefix(prefix.bytes()));
        values.forEach((key, encoder) -> {
            byte[] value = encoder.get();
            if (value == null) {
                batch.delete(key.bytes());
            } else {
                batch.put(key.bytes(), value);
            }
        });
        return batch;
    }
}
