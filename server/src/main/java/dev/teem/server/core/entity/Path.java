package dev.teem.server.core.entity;

import static dev.teem.server.core.entity.PackedPath.END;
import static dev.teem.server.core.entity.PackedPath.END_TICK;
import static dev.teem.server.core.entity.PackedPath.FROM;
import static dev.teem.server.core.entity.PackedPath.LEGS;
import static dev.teem.server.core.entity.PackedPath.LENGTH;
import static dev.teem.server.core.entity.PackedPath.PITCH;
import static dev.teem.server.core.entity.PackedPath.START_TICK;
import static dev.teem.server.core.entity.PackedPath.STRIDE;
import static dev.teem.server.core.entity.PackedPath.YAW;

import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where an entity is on every tick: it leaves a point at a start tick, covers each leg in a straight line at even speed,
 * and stays at the end of the last. Immutable. Clients are sent the same numbers and do the same arithmetic.
 */
public final class Path {
    /** The path in {@link PackedPath} layout, with no unused space. Never modified. */
    final int[] packed;

    private Path(int[] packed) {
        this.packed = packed;
    }

    static Path copyOf(int[] packed) {
        return new Path(Arrays.copyOf(packed, packed[LENGTH]));
    }

    public static Path standing(Position at, long tick, float yaw, float pitch) {
        return withHeader(new int[LEGS], at, tick, at, tick, yaw, pitch);
    }

    private static Path withHeader(
            int[] packed, Position from, long startTick, Position end, long endTick, float yaw, float pitch) {
        PackedPath.put(packed, FROM, from);
        PackedPath.put(packed, START_TICK, startTick);
        PackedPath.put(packed, END, end);
        PackedPath.put(packed, END_TICK, endTick);
        packed[YAW] = Float.floatToIntBits(yaw);
        packed[PITCH] = Float.floatToIntBits(pitch);
        packed[LENGTH] = packed.length;
        return new Path(packed);
    }

    public static Builder builder(Position from, long tick) {
        return new Builder(from, tick);
    }

    /** The yaw in degrees that faces from one point to another. */
    public static float yawToward(Position from, Position to) {
        return (float) StrictMath.toDegrees(StrictMath.atan2((double) to.x() - from.x(), (double) to.z() - from.z()));
    }

    public Position at(long tick) {
        return PackedPath.at(packed, tick);
    }

    /** The first tick after the given one on which the path is in another region, or -1 if it stays. */
    long nextCrossing(long after) {
        long region = Regions.of(at(after));
        long legEnd = startTick();
        for (int leg = 0; leg < legCount(); leg++) {
            long inside = Math.max(after, legEnd);
            legEnd += ticks(leg);
            if (legEnd > after && Regions.of(at(legEnd)) != region) {
                return firstOutside(region, inside, legEnd);
            }
        }
        return -1;
    }

    /**
     * Finds by binary search the first tick on which a leg is outside a region. A leg is straight and a region is
     * convex, so the leg leaves it only once.
     */
    private long firstOutside(long region, long inside, long outside) {
        while (outside - inside > 1) {
            long middle = (inside + outside) / 2;
            if (Regions.of(at(middle)) == region) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        return outside;
    }

    public Position from() {
        return PackedPath.point(packed, FROM);
    }

    public long startTick() {
        return PackedPath.tick(packed, START_TICK);
    }

    public Position end() {
        return PackedPath.point(packed, END);
    }

    public long endTick() {
        return PackedPath.tick(packed, END_TICK);
    }

    /** The facing in degrees when not on a leg. On a leg an entity faces along it. */
    public float yaw() {
        return Float.intBitsToFloat(packed[YAW]);
    }

    public float pitch() {
        return Float.intBitsToFloat(packed[PITCH]);
    }

    public int legCount() {
        return (packed.length - LEGS) / STRIDE;
    }

    public int dx(int leg) {
        return packed[LEGS + leg * STRIDE];
    }

    public int dy(int leg) {
        return packed[LEGS + leg * STRIDE + 1];
    }

    public int dz(int leg) {
        return packed[LEGS + leg * STRIDE + 2];
    }

    public int ticks(int leg) {
        return packed[LEGS + leg * STRIDE + 3];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Path that && Arrays.equals(packed, that.packed);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(packed);
    }

    @Override
    public String toString() {
        String legs = Arrays.toString(Arrays.copyOfRange(packed, LEGS, packed.length));
        return from() + " on tick " + startTick() + " by " + legs + " facing " + yaw() + ", " + pitch();
    }

    /** Adds legs to a path. */
    public static final class Builder {
        private final Position from;
        private final long startTick;
        private final IntArrayList legs = new IntArrayList(STRIDE);
        private Position end;
        private long endTick;

        private Builder(Position from, long startTick) {
            this.from = from;
            this.startTick = startTick;
            this.end = from;
            this.endTick = startTick;
        }

        public Builder to(Position next, int ticks) {
            Invariant.check(ticks > 0, "a leg takes no time");
            legs.add(next.x() - end.x());
            legs.add(next.y() - end.y());
            legs.add(next.z() - end.z());
            legs.add(ticks);
            end = next;
            endTick += ticks;
            return this;
        }

        public Position end() {
            return end;
        }

        /** Ends the path, with the facing that the entity keeps afterwards. */
        public Path build(float yaw) {
            var packed = new int[LEGS + legs.size()];
            legs.getElements(0, packed, LEGS, legs.size());
            return withHeader(packed, from, startTick, end, endTick, yaw, 0);
        }
    }
}
