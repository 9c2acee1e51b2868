package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.VanishCause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The changed entities that began one tick in region {@code from} and ended it in region {@code to}. The two may be the
 * same, and either may be {@link Regions#NONE}, for not in the world. A region is a cube of 64 blocks a side, named by
 * a packed key. Depending on which of the two regions it subscribes to (its scope), a client receives the group as
 * updates, appearances or vanishes. Each form is encoded once, when the first client needs it, and returned as a slice
 * of the shared {@link Encoder}: an offset and a length, packed into a {@code long}.
 */
final class RegionDeltaGroup {
    private static final long UNWRITTEN = -1;

    final long from;
    final long to;

    private final Encoder out;
    private final long tick;
    private final List<EntityChange> changes = new ArrayList<>(2);
    private long updates = UNWRITTEN;
    private long packedMotions = UNWRITTEN;
    private long stateChanges = UNWRITTEN;
    private long appearances = UNWRITTEN;
    private long departures = UNWRITTEN;
    private long exits = UNWRITTEN;

    RegionDeltaGroup(long from, long to, Encoder out, long tick) {
        this.from = from;
        this.to = to;
        this.out = out;
        this.tick = tick;
    }

    static AppearCause causeOf(EntityChange change) {
        return change.fromRegion() == Regions.NONE ? change.appearCause() : AppearCause.SCOPE;
    }

    void add(EntityChange change) {
        changes.add(change);
    }

    /** Reads the first entity, which is usually the only one, to warm the CPU cache for a {@code Prefetcher}. */
    long prefetch() {
        return changes.get(0).entity().prefetch();
    }

    /** Returns the updates, for a client that had these entities in scope and still does. */
    long updates() {
        if (updates == UNWRITTEN) {
            updates = write(change -> EntityEncoding.update(out, change, tick));
        }
        return updates;
    }

    /** Returns the motions among the {@link #updates}, as a part of a frame's {@code packed_motions}. */
    long packedMotions() {
        if (packedMotions == UNWRITTEN) {
            int start = out.size();
            for (var change : changes) {
                if (change.has(EntityField.MOTION)) {
                    if (out.size() == start) {
                        PackedMotionEncoding.region(out, to);
                    }
                    PackedMotionEncoding.motion(
                            out, to, change.entity().id(), change.entity().path(), tick);
                    out.endSegmentIfLarge();
                }
            }
            packedMotions = out.sliceFrom(start);
        }
        return packedMotions;
    }

    /** Returns the {@link #updates} without their motions. */
    long stateChanges() {
        if (stateChanges == UNWRITTEN) {
            stateChanges = write(change -> EntityEncoding.stateChange(out, change, tick));
        }
        return stateChanges;
    }

    /** Returns the appearances, for a client that did not have these entities in scope. */
    long appearances() {
        if (appearances == UNWRITTEN) {
            appearances = write(change -> EntityEncoding.appear(out, change.entity(), causeOf(change), tick));
        }
        return appearances;
    }

    /** Returns the vanishes with their causes, for a client that saw these entities leave the world. */
    long departures() {
        if (departures == UNWRITTEN) {
            departures = write(change -> vanish(change, change.vanishCause()));
        }
        return departures;
    }

    /** Returns the vanishes, for a client whose scope no longer holds these entities. */
    long exits() {
        if (exits == UNWRITTEN) {
            exits = write(change -> vanish(change, null));
        }
        return exits;
    }

    private void vanish(EntityChange change, @Nullable VanishCause cause) {
        EntityEncoding.vanish(out, Frame.VANISHED_FIELD_NUMBER, change.entity().id(), cause);
    }

    private long write(Consumer<EntityChange> writer) {
        int start = out.size();
        for (var change : changes) {
            writer.accept(change);
            out.endSegmentIfLarge();
        }
        return out.sliceFrom(start);
    }
}
