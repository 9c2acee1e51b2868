package dev.teem.server.replication;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.space.Space;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Outbox;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One welcomed connection: what it looks at, what it knows, and its share of this tick's bytes. */
final class Viewer {
    /** What a connection without a body looks at. */
    record Lookout(Space space, Box cells, Position middle, int terrainRadius) {}

    final Connection connection;
    final @Nullable Player player;
    final ChunkFeed terrain = new ChunkFeed();
    final Belongings belongings = new Belongings();

    // Written by Replication.
    @Nullable
    Lookout lookout;

    @Nullable
    Stage stage;

    @Nullable
    Entity body;

    /** Its part of the limit on all watches. */
    long reservedRegions;

    // Written by HostEvents.
    EventLog.@Nullable Cursor cursor;

    // Written by its stage. The two boxes differ only while a tick is being told.
    @Nullable
    Box known;

    @Nullable
    Box scope;

    Position middle = new Position(0, 0, 0);
    long regionToldApart = Regions.NONE;

    // Written by Frames.
    int catalogEdition;
    int viewSeq;
    long savedTick;
    long lastFrameTick;

    // Written by FrameBudget.
    long lastTurnTick = -1;
    long snapshotDebtBytes;
    long snapshotDebtTick;

    /** The tick on which its snapshot was left out, so that its frame must not be sent. */
    long incompleteTick = -1;

    private final LongArrayList slices = new LongArrayList();
    private final List<Signal> signals = new ArrayList<>();
    private int sliceBytes;
    private long signalBytes;
    private boolean reset = true;
    private boolean snapshot;

    Viewer(Connection connection, @Nullable Player player, int catalogEdition) {
        this.connection = connection;
        this.player = player;
        this.catalogEdition = catalogEdition;
    }

    /** Null for a connection without a body, and once the visit has ended or another connection has taken it over. */
    @Nullable
    Visit visit() {
        var visit = player == null ? null : player.visit();
        return visit != null && visit.session() == connection.id() ? visit : null;
    }

    /** Reads what its frame will need, for a {@code Lookahead}. */
    long glance() {
        return (connection.isBehind() ? 1 : 0)
                + (connection.identity().role().mayHost() ? 1 : 0)
                + (terrain.hasNews() ? 1 : 0)
                + (known == null ? 0 : known.min().x() + known.max().x())
                + (player == null ? 0 : player.id() + player.inventory().items().size())
                + slices.elements().length
                + signals.size();
    }

    /** Its next frame will make the client forget everything. */
    void startOver() {
        reset = true;
        stage = null;
        body = null;
        known = null;
        scope = null;
        slices.clear();
        sliceBytes = 0;
        terrain.forget();
        belongings.forget();
    }

    /** Whether its scope held a region at the end of the last tick. */
    boolean knew(long region) {
        return holds(known, region);
    }

    /** Whether its scope holds a region at the end of this tick. */
    boolean isToKnow(long region) {
        return holds(scope, region);
    }

    private static boolean holds(@Nullable Box cells, long region) {
        return cells != null && region != Regions.NONE && Regions.touches(cells, region);
    }

    boolean isReset() {
        return reset;
    }

    /** Its next frame may be large through no fault of the client's. */
    void noteSnapshot() {
        snapshot = true;
    }

    boolean isSnapshot() {
        return reset || snapshot;
    }

    /** Adds a slice of the shared buffer to this tick's frame. */
    void give(long slice) {
        if (Encoder.lengthOf(slice) > 0) {
            slices.add(slice);
            sliceBytes += Encoder.lengthOf(slice);
        }
    }

    int sliceBytes() {
        return sliceBytes;
    }

    /** Those that wait for its next frame. */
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

    /** Ends this tick's frame with its slices. */
    void finishFrame(Encoder shared, Outbox outbox) {
        for (int i = 0; i < slices.size(); i++) {
            shared.appendTo(outbox, slices.getLong(i));
        }
        slices.clear();
        clearSignals();
        sliceBytes = 0;
        reset = false;
        snapshot = false;
    }
}
