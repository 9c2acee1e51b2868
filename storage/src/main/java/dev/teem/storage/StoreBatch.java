package dev.teem.storage;

import com.google.protobuf.CodedOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/**
 * A list of puts and deletes that {@link Store#commit} saves atomically and in order. A key must not be empty or start
 * with 0xFF. The arrays are not copied, so do not change them afterwards. A batch may be committed again. It is not
 * thread-safe.
 */
public final class StoreBatch {
    private interface Change {
        void addTo(WriteBatch target) throws RocksDBException;
    }

    private final List<Change> changes = new ArrayList<>();
    private long changeBytes;

    public StoreBatch put(byte[] key, byte[] value) {
        return putUnchecked(StoreKeys.checked(key), value);
    }

    public StoreBatch delete(byte[] key) {
        StoreKeys.checked(key);
        return add(target -> target.delete(key), key);
    }

    /** Deletes every key with this prefix, including those put earlier in this batch. */
    public StoreBatch deletePrefix(byte[] prefix) {
        byte[] end = StoreKeys.upperBound(StoreKeys.checked(prefix));
        return add(target -> target.deleteRange(prefix, end), prefix, end);
    }

    /** The number of changes. */
    public int size() {
        return changes.size();
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    StoreBatch putUnchecked(byte[] key, byte[] value) {
        return add(target -> target.put(key, value), key, value);
    }

    /** RocksDB encodes a change as a tag of one byte and then each operand behind its length, as a varint. */
    private StoreBatch add(Change change, byte[]... operands) {
        changes.add(change);
        changeBytes++;
        for (byte[] operand : operands) {
            changeBytes += CodedOutputStream.computeByteArraySizeNoTag(operand);
        }
        return this;
    }

    void addTo(WriteBatch target) throws RocksDBException {
        target.putLogData(CommitHeader.logData(changeBytes));
        for (Change change : changes) {
            change.addTo(target);
        }
    }
}
