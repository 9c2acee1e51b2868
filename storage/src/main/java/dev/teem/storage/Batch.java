package dev.teem.storage;

import java.util.ArrayList;
import java.util.List;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * Changes that are saved in order, all or none. A key is not empty and does not start with 0xFF. The arrays are not
 * copied, so leave them alone afterwards. Committing does not use a batch up. For one thread at a time.
 */
public final class Batch {
    private interface Change {
        void addTo(WriteBatch target) throws RocksDBException;
    }

    private final List<Change> changes = new ArrayList<>();

    public Batch put(byte[] key, byte[] value) {
        return putUnchecked(Keys.checked(key), value);
    }

    public Batch delete(byte[] key) {
        Keys.checked(key);
        changes.add(target -> target.delete(key));
        return this;
    }

    /** Deletes every key with this prefix, including those put earlier in this batch. */
    public Batch deletePrefix(byte[] prefix) {
        byte[] end = Keys.after(Keys.checked(prefix));
        changes.add(target -> target.deleteRange(prefix, end));
        return this;
    }

    /** The number of changes. */
    public int size() {
        return changes.size();
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    Batch putUnchecked(byte[] key, byte[] value) {
        changes.add(target -> target.put(key, value));
        return this;
    }

    void addTo(WriteBatch target) throws RocksDBException {
        for (Change change : changes) {
            change.addTo(target);
        }
    }
}
