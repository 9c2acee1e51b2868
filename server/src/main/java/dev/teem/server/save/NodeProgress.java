package dev.teem.server.save;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.base.IdAllocator;
import dev.teem.storage.KeyValueReader;
import dev.teem.storage.Store;
import dev.teem.storage.StoreBatch;
import dev.teem.storage.v1.WorldRecord;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How far a node of a cluster has come. Every commit of a node holds its own progress, in place of the world's record
 * that a single process writes. A backup therefore holds the tick and the ids, without a row that all nodes would write.
 *
 * @param idLeaseEnd no id at or above this value has been used
 */
record NodeProgress(long tick, long idLeaseEnd) {
    static NodeProgress of(SavedWorld world) {
        return new NodeProgress(world.tick(), world.idLeaseEnd());
    }

    static RecordKey keyOf(long node) {
        return RecordKey.NODE_PROGRESS.id(node);
    }

    static SortedMap<RecordKey, NodeProgress> readAll(KeyValueReader disk) {
        var all = new TreeMap<RecordKey, NodeProgress>();
        disk.scan(RecordKey.NODE_PROGRESS.bytes(), (bytes, value) -> {
            var key = new RecordKey(bytes);
            try {
                var record = WorldRecord.parseFrom(value);
                all.put(key, new NodeProgress(record.getTick(), record.getIdLeaseEnd()));
            } catch (InvalidProtocolBufferException e) {
                throw RecordReader.unreadable(disk, key, e.getMessage());
            }
        });
        return all;
    }

    /** Lets a single process continue a world that a cluster has served, by moving all progress into the world's record. */
    static void mergeIntoWorld(Store store, RecordReader reader) {
        var all = readAll(store);
        var world = all.isEmpty() ? null : reader.find(RecordType.WORLD, "", RecordKey.WORLD);
        var manifest = world == null ? null : reader.find(RecordType.MANIFEST, "", RecordKey.MANIFEST);
        if (world != null && manifest != null) {
            var furthest = all.values().stream().reduce(of(world), NodeProgress::max);
            store.commit(new StoreBatch()
                    .deletePrefix(RecordKey.NODE_PROGRESS.bytes())
                    .put(RecordKey.WORLD.bytes(), RecordType.WORLD.encode(furthest.applyTo(world)))
                    .put(
                            RecordKey.MANIFEST.bytes(),
                            RecordType.MANIFEST.encode(manifest.withRunsAtLeast(furthest.runNumber()))));
        }
    }

    NodeProgress max(NodeProgress other) {
        return new NodeProgress(Math.max(tick, other.tick), Math.max(idLeaseEnd, other.idLeaseEnd));
    }

    SavedWorld applyTo(SavedWorld world) {
        return new SavedWorld(tick, idLeaseEnd, world.ambientSpawning(), world.dayOffsetTicks());
    }

    /**
     * Returns the run number of the node that starts with this lease. Every start of a server takes a lease, so no
     * earlier start has had this number.
     */
    long runNumber() {
        return idLeaseEnd / IdAllocator.LEASE_SIZE;
    }

    StoreBatch addTo(StoreBatch batch, long node) {
        var record = WorldRecord.newBuilder().setTick(tick).setIdLeaseEnd(idLeaseEnd);
        return batch.put(keyOf(node).bytes(), record.build().toByteArray());
    }
}
