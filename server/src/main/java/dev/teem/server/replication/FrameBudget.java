package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import dev.teem.server.net.transport.Outbox;
import org.jspecify.annotations.Nullable;

/**
 * Limits the replication work of one tick: changes of scope (the regions that a client sees), large frames and terrain
 * chunks. A viewer (a client that receives frames) whose work does not fit waits for a later tick. Each viewer also has
 * its own rate limit on snapshots (the full state of the entities that enter its scope), so that a client that
 * resubscribes on every tick cannot use up the budget.
 */
final class FrameBudget {
    static final int REGIONS_PER_TICK = 65_536;
    static final int SNAPSHOT_BURST_BYTES = 8 << 20;
    static final int SNAPSHOT_BYTES_PER_SECOND = 2 << 20;
    private static final int CHUNK_ENCODINGS_PER_TICK = 1024;

    /** A frame with at most this many bytes from the shared buffer is always sent. */
    private static final int SMALL_FRAME_BYTES = 8 << 10;

    /** Recomputing a viewer's pending chunks is about as much work as visiting this many regions. */
    private static final int REGIONS_PER_TERRAIN_CHANGE = 256;

    private final Outbox outbox;
    private final ChunkEncoding chunks;
    private final int snapshotBytesPerTick;
    private final long maxEncodedBytes;
    private long tick;
    private long regionsLeft;
    private long encodedBytes;
    private long cacheMissesAtStart;
    private boolean anyWaited;

    FrameBudget(Outbox outbox, ChunkEncoding chunks, long maxEncodedBytes, int tickRate) {
        this.maxEncodedBytes = maxEncodedBytes;
        this.outbox = outbox;
        this.chunks = chunks;
        snapshotBytesPerTick = SNAPSHOT_BYTES_PER_SECOND / tickRate;
    }

    static long regionsOf(@Nullable Box cells) {
        return cells == null ? 0 : Regions.countTouching(cells);
    }

    void beginTick(long tick) {
        this.tick = tick;
        regionsLeft = REGIONS_PER_TICK;
        encodedBytes = 0;
        cacheMissesAtStart = chunks.cacheMisses();
        anyWaited = false;
    }

    /** Whether a viewer had to wait for the others on this tick. */
    boolean anyWaited() {
        return anyWaited;
    }

    /** Whether a viewer may change its scope or its terrain radius now. */
    boolean tryChangeScope(Viewer viewer, @Nullable Box scope, int terrainRadius) {
        if (snapshotDebtOf(viewer) >= SNAPSHOT_BURST_BYTES || !allow(regionsLeft > 0)) {
            return false;
        }
        regionsLeft -= regionsOf(viewer.previousScope)
                + regionsOf(scope)
                + (terrainRadius > 0 ? REGIONS_PER_TERRAIN_CHANGE : 0);
        viewer.lastServedTick = tick;
        return true;
    }

    /** Whether a viewer's snapshot may be encoded. If not, {@link #trySend} refuses its frame. */
    boolean tryEncodeSnapshot(Viewer viewer) {
        if (!allow(encodedBytes < maxEncodedBytes)) {
            viewer.incompleteTick = tick;
            viewer.lastServedTick = -1;
        }
        return viewer.incompleteTick != tick;
    }

    void recordEncodedBytes(int snapshotBytes) {
        encodedBytes += snapshotBytes;
    }

    /** Whether the frame that has been gathered for a viewer may be sent. A snapshot is charged to the viewer. */
    boolean trySend(Viewer viewer) {
        if (viewer.incompleteTick == tick) {
            return false;
        }
        // Skipping a small snapshot that is not a reset would only cause a larger one.
        boolean canWait = viewer.isReset() || (viewer.isSnapshot() && viewer.sliceBytes() > SMALL_FRAME_BYTES);
        if (canWait && !allow(!viewer.connection.isLinkBusy())) {
            viewer.lastServedTick = -1;
            return false;
        }
        if (viewer.sliceBytes() > SMALL_FRAME_BYTES) {
            // Skipping an ordinary frame costs a snapshot later, so it is a last resort.
            if (!allow(viewer.isSnapshot() ? !outbox.isFull() : !outbox.isOverfull())) {
                viewer.lastServedTick = -1;
                return false;
            }
            viewer.lastServedTick = tick;
        }
        if (viewer.isSnapshot()) {
            viewer.snapshotDebtBytes = snapshotDebtOf(viewer) + viewer.sliceBytes();
            viewer.snapshotDebtTick = tick;
        }
        return true;
    }

    boolean trySendChunks(Viewer viewer) {
        if (!allow(!outbox.isFull() && chunks.cacheMisses() - cacheMissesAtStart < CHUNK_ENCODINGS_PER_TICK)) {
            return false;
        }
        viewer.lastServedTick = tick;
        return true;
    }

    private boolean allow(boolean fits) {
        anyWaited |= !fits;
        return fits;
    }

    private long snapshotDebtOf(Viewer viewer) {
        return Math.max(0, viewer.snapshotDebtBytes - (tick - viewer.snapshotDebtTick) * snapshotBytesPerTick);
    }
}
