package dev.teem.server.save;

import dev.teem.storage.Batch;
import dev.teem.storage.Records;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Any number of writes, merged by key: first some prefixes are erased, then single keys are put or erased. Applying it
 * twice is the same as applying it once, so a commit that may have failed can be repeated. For one thread at a time.
 */
final class Layer {
    /** None is a prefix of another, since each is a whole space's. */
    private final TreeSet<Key> erasedPrefixes = new TreeSet<>();

    /** Each encodes its record, or gives null for a key that is erased. */
    private final TreeMap<Key, Supplier<byte @Nullable []>> values = new TreeMap<>();

    void put(Key key, Supplier<byte @Nullable []> value) {
        values.put(key, value);
    }

    void erase(Key key) {
        values.put(key, () -> null);
    }

    void eraseUnder(Key prefix) {
        var keys = values.tailMap(prefix).keySet().iterator();
        while (keys.hasNext() && keys.next().startsWith(prefix)) {
            keys.remove();
        }
        erasedPrefixes.add(prefix);
    }

    void add(Layer newer) {
        newer.erasedPrefixes.forEach(this::eraseUnder);
        values.putAll(newer.values);
    }

    /** Adds what a newer layer says of a key, or of the keys under a prefix that does not span spaces. */
    void addUnder(Key prefix, Layer newer) {
        if (newer.hides(prefix)) {
            eraseUnder(prefix);
        }
        for (var entry : newer.values.tailMap(prefix).entrySet()) {
            if (!entry.getKey().startsWith(prefix)) {
                break;
            }
            values.put(entry.getKey(), entry.getValue());
        }
    }

    private boolean hides(Key key) {
        var prefix = erasedPrefixes.floor(key);
        return prefix != null && key.startsWith(prefix);
    }

    /** The value that a key has once this layer is laid over the disk. */
    byte @Nullable [] get(Key key, Records disk) {
        var value = values.get(key);
        if (value != null) {
            return value.get();
        }
        return hides(key) ? null : disk.get(key.bytes());
    }

    /** Visits in order what lies under a prefix once this layer, which holds nothing else, is laid over the disk. */
    void drain(Key prefix, Records disk, BiConsumer<Key, byte[]> visitor) {
        if (!hides(prefix)) {
            disk.scan(prefix.bytes(), (bytes, value) -> {
                var key = new Key(bytes);
                boolean outranked = values.containsKey(key);
                while (!values.isEmpty() && values.firstKey().compareTo(key) <= 0) {
                    visitFirst(visitor);
                }
                if (!outranked) {
                    visitor.accept(key, value);
                }
            });
        }
        while (!values.isEmpty()) {
            visitFirst(visitor);
        }
    }

    private void visitFirst(BiConsumer<Key, byte[]> visitor) {
        var first = values.pollFirstEntry();
        byte[] value = first.getValue().get();
        if (value != null) {
            visitor.accept(first.getKey(), value);
        }
    }

    /** Encodes every record. Other threads may read the layer meanwhile. */
    Batch toBatch() {
        var batch = new Batch();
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
