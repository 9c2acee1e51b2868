package dev.teem.storage;

import com.google.protobuf.CodedOutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A list of puts and deletes that {@link Store#commit} saves atomically and in order. A key must not be empty or start
 * with 0xFF. The arrays are not copied, so do not change them afterwards. A batch may be committed again. It is not
 * thread-safe.
 */
public final class StoreBatch {
    /** One step of a batch. */
    public sealed interface Change {}

    @SuppressWarnings("ArrayRecordComponent") // Changes are never compared, and their arrays are not copied.
    public record Put(byte[] key, byte[] value) implements Change {}

    @SuppressWarnings("ArrayRecordComponent")
    public record Delete(byte[] key) implements Change {}

    /** Deletes the keys from {@code from} up to, but not including, {@code to}. */
    @SuppressWarnings("ArrayRecordComponent")
    public record DeleteRange(byte[] from, byte[] to) implements Change {}

    private final List<Change> changes = new ArrayList<>();
    private long changeBytes;

    public StoreBatch put(byte[] key, byte[] value) {
        return putUnchecked(StoreKeys.checked(key), value);
    }

    public StoreBatch delete(byte[] key) {
        return deleteUnchecked(StoreKeys.checked(key));
    }

    /** Deletes every key with this prefix, including those put earlier in this batch. */
    public StoreBatch deletePrefix(byte[] prefix) {
        return deletePrefixUnchecked(StoreKeys.checked(prefix));
    }

    /** The number of changes. */
    public int size() {
        return changes.size();
    }

    /** Returns the changes in the order in which they apply. */
    public List<Change> changes() {
        return Collections.unmodifiableList(changes);
    }

    /** Returns the size of the changes, exactly as RocksDB's log holds them. */
    public long bytes() {
        return changeBytes;
    }

    StoreBatch putUnchecked(byte[] key, byte[] value) {
        return add(new Put(key, value), key, value);
    }

    StoreBatch deleteUnchecked(byte[] key) {
        return add(new Delete(key), key);
    }

    /** The empty prefix deletes every record but the store's own. */
    StoreBatch deletePrefixUnchecked(byte[] prefix) {
        byte[] end = StoreKeys.upperBound(prefix);
        return add(new DeleteRange(prefix, end), prefix, end);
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
}
