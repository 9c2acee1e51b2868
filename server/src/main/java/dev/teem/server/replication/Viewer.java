package dev.teem.server.replication;

import com.google.protobuf.CodedOutputStream;
import dev.teem.content.Box;
import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.space.Space;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Outbox;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The replication state of one client that has been sent its Welcome: what it subscribes to, what it has already
 * received, and the slices of the shared buffer that make up its next frame. A slice is an offset and a length, packed
 * into a {@code long} by {@link Encoder}.
 *
 * <p>{@code scope} is the box of cells whose regions the client subscribes to, and {@code body} is its avatar. Either
 * is null if the client has none.
 */
final class Viewer {
    /**
     * The area that a client without an avatar watches.
     *
     * @param center the point around which terrain is sent
     * @param terrainRadius in chunks, or 0 for no terrain
     */
    record WatchArea(Space space, Box cells, Position center, int terrainRadius) {}

    /** The version of a catalog that came from another node. */
    static final int UNKNOWN_CATALOG = -1;

    static final long NOT_RELAYED = -1;

    final ClientConnection connection;
    final @Nullable Player player;
    final boolean readsPackedMotions;
    final ChunkFeed terrain = new ChunkFeed();
    final OwnerStateTracker ownerState = new OwnerStateTracker();

    // Written by Replication.
    @Nullable
    WatchArea watchArea;

    @Nullable
    SpaceReplicator replicator;

    @Nullable
    Entity body;

    /** This tick's result of {@link ClientConnection#takeRequestOrder}. */
    long requestOrder;
    /** The regions that this viewer has reserved under the limit on all watches. */
    long reservedRegions;
    /** While another node sends this client the frames of its watch: the last tick that this node has had from it. */
    long relayedTick = NOT_RELAYED;

    // Written by HostEvents.
    EventLog.@Nullable Cursor cursor;

    // Written by SpaceReplicator. The two scopes differ only while a tick is being replicated.
    @Nullable
    Box previousScope;

    @Nullable
    Box scope;

    Position center = new Position(0, 0, 0);
    long regionSentSeparately = Regions.NONE;

    // Written by FrameWriter.
    int catalogVersion;
    int viewSeq;
    long savedTick;
    long lastFrameTick;

    // Written by FrameBudget.
    long lastServedTick = -1;
    long snapshotDebtBytes;
    long snapshotDebtTick;

    /** The tick on which this viewer's snapshot did not fit the budget, so that its frame must not be sent. */
    long incompleteTick = -1;

    private final LongArrayList slices = new LongArrayList();
    /** The slices that together are the value of the frame's {@code packed_motions}. */
    private final LongArrayList packedMotions = new LongArrayList();

    private final List<Signal> signals = new ArrayList<>();
    private int fieldBytes;
    private int packedMotionBytes;
    private long signalBytes;
    private boolean reset = true;
    private boolean snapshot;

    Viewer(ClientConnection connection, @Nullable Player player, int catalogVersion) {
        this.connection = connection;
        this.player = player;
        readsPackedMotions = connection.readsPackedMotions();
        this.catalogVersion = catalogVersion;
    }

    /**
     * Returns the online player. Returns null for a client without an avatar, and once the player has left or another
     * connection has taken the player over.
     */
    @Nullable
    OnlinePlayer onlinePlayer() {
        var onlinePlayer = player == null ? null : player.onlinePlayer();
        return onlinePlayer != null && onlinePlayer.session() == connection.id() ? onlinePlayer : null;
    }

    // The next three methods read fields to warm the CPU cache, each for one loop's Prefetcher. In a large world, what
    // one loop has fetched is gone before the next begins.

    long prefetchView() {
        var onlinePlayer = onlinePlayer();
        return (connection.isBehind() ? 1L : 0)
                + terrain.radius()
                + (onlinePlayer == null ? 0 : onlinePlayer.avatar().prefetch());
    }

    long prefetchScope() {
        return (previousScope == null
                        ? 0L
                        : previousScope.min().x() + previousScope.max().x())
                + packedMotions.elements().length;
    }

    long prefetchFrame() {
        return (connection.identity().role().mayHost() ? 1L : 0)
                + (terrain.hasPending() ? 1 : 0)
                + ownerState.prefetch(onlinePlayer())
                + slices.size()
                + packedMotions.elements().length
                + signals.size();
    }

    /** Clears the viewer's state. Its next frame is a reset, which makes the client discard everything. */
    void resetView() {
        reset = true;
        replicator = null;
        body = null;
        previousScope = null;
        scope = null;
        clearSlices();
        terrain.reset();
        ownerState.reset();
    }

    /** Returns whether the viewer's scope held this region at the end of the previous tick. */
    boolean wasInScope(long region) {
        return containsRegion(previousScope, region);
    }

    /** Returns whether the viewer's scope holds this region at the end of this tick. */
    boolean isInScope(long region) {
        return containsRegion(scope, region);
    }

    private static boolean containsRegion(@Nullable Box cells, long region) {
        return cells != null && region != Regions.NONE && Regions.touches(cells, region);
    }

    boolean isReset() {
        return reset;
    }

    /** Marks the next frame as a snapshot, which may be large without the client being slow. */
    void markSnapshot() {
        snapshot = true;
    }

    boolean isSnapshot() {
        return reset || snapshot;
    }

    /** Adds a slice of the shared buffer to this tick's frame. */
    void addSlice(long slice) {
        if (Encoder.lengthOf(slice) > 0) {
            slices.add(slice);
            fieldBytes += Encoder.lengthOf(slice);
        }
    }

    /** Adds a slice that {@link PackedMotionEncoding} has written to this tick's frame. */
    void addPackedMotions(long slice) {
        if (Encoder.lengthOf(slice) > 0) {
            packedMotions.add(slice);
            packedMotionBytes += Encoder.lengthOf(slice);
        }
    }

    /** Returns how many bytes {@link #finishFrame} would append. */
    int sliceBytes() {
        return packedMotionBytes == 0
                ? fieldBytes
                : fieldBytes
                        + CodedOutputStream.computeUInt32Size(Frame.PACKED_MOTIONS_FIELD_NUMBER, packedMotionBytes)
                        + packedMotionBytes;
    }

    private void clearSlices() {
        slices.clear();
        packedMotions.clear();
        fieldBytes = 0;
        packedMotionBytes = 0;
    }

    /** Returns the signals that are queued for the next frame. */
    List<Signal> signals() {
        return signals;
    }

    void addSignal(Signal signal) {
        signals.add(signal);
        signalBytes += Replication.heapBytesOf(signal);
    }

    long signalBytes() {
        return signalBytes;
    }

    void clearSignals() {
        signals.clear();
        signalBytes = 0;
    }

    /** Appends the viewer's slices to the frame in the outbox, and clears the state of this frame. */
    void finishFrame(Encoder shared, Outbox outbox) {
        shared.appendTo(outbox, slices);
        if (packedMotionBytes > 0) {
            outbox.appendVarint(Encoder.tag(Frame.PACKED_MOTIONS_FIELD_NUMBER, Encoder.LENGTH_DELIMITED));
            outbox.appendVarint(packedMotionBytes);
            shared.appendTo(outbox, packedMotions);
        }
        clearSlices();
        clearSignals();
        reset = false;
        snapshot = false;
    }
}
