package dev.teem.server.core.entity;

import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where an entity is on every tick: it leaves a point at a start tick, covers each leg in a straight line at even speed,
 * and stays at the end of the last. Immutable. Clients are sent the same numbers and do the same arithmetic.
 */
public final class Path {
    private static final int[] NO_LEGS = {};
    private static final int STRIDE = 4;

    private final Position from;
    private final long startTick;

    /** For each leg: dx, dy, dz, ticks. */
    private final int[] legs;

    private final Position end;
    private final long endTick;
    private final float yaw;
    private final float pitch;

    private Path(Position from, long startTick, int[] legs, Position end, long endTick, float yaw, float pitch) {
        this.from = from;
        this.startTick = startTick;
        this.legs = legs;
        this.end = end;
        this.endTick = endTick;
        this.yaw = yaw;
        this.pitch = pitch;
    }

    public static Path standing(Position at, long tick, float yaw, float pitch) {
        return new Path(at, tick, NO_LEGS, at, tick, yaw, pitch);
    }

    public static Builder leaving(Position from, long tick) {
        return new Builder(from, tick);
    }

    /** The yaw in degrees that faces from one point to another. */
    public static float yawToward(Position from, Position to) {
        return (float) StrictMath.toDegrees(StrictMath.atan2((double) to.x() - from.x(), (double) to.z() - from.z()));
    }

    public Position at(long tick) {
        if (tick >= endTick) {
            return end;
        }
        int x = from.x();
        int y = from.y();
        int z = from.z();
        long elapsed = Math.max(0, tick - startTick);
        int at = 0;
        for (; elapsed >= legs[at + 3]; at += STRIDE) {
            x += legs[at];
            y += legs[at + 1];
            z += legs[at + 2];
            elapsed -= legs[at + 3];
        }
        return new Position(x + covered(at, 0, elapsed), y + covered(at, 1, elapsed), z + covered(at, 2, elapsed));
    }

    private int covered(int at, int axis, long elapsed) {
        return (int) Math.floorDiv(legs[at + axis] * elapsed, legs[at + 3]);
    }

    /** The first tick after the given one on which the path is in another region, or -1 if it stays. */
    long nextCrossing(long after) {
        long region = Regions.of(at(after));
        long legEnd = startTick;
        for (int leg = 0; leg < legCount(); leg++) {
            long inside = Math.max(after, legEnd);
            legEnd += ticks(leg);
            if (legEnd > after && Regions.of(at(legEnd)) != region) {
                return firstOutside(region, inside, legEnd);
            }
        }
        return -1;
    }

    /** A leg is straight and a region is convex, so a leg leaves a region once. */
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
        return from;
    }

    public long startTick() {
        return startTick;
    }

    public Position end() {
        return end;
    }

    public long endTick() {
        return endTick;
    }

    /** The facing in degrees when not on a leg. On a leg an entity faces along it. */
    public float yaw() {
        return yaw;
    }

    public float pitch() {
        return pitch;
    }

    public int legCount() {
        return legs.length / STRIDE;
    }

    public int dx(int leg) {
        return legs[leg * STRIDE];
    }

    public int dy(int leg) {
        return legs[leg * STRIDE + 1];
    }

    public int dz(int leg) {
        return legs[leg * STRIDE + 2];
    }

    public int ticks(int leg) {
        return legs[leg * STRIDE + 3];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Path that
                && from.equals(that.from)
                && startTick == that.startTick
                && Arrays.equals(legs, that.legs)
                && Float.compare(yaw, that.yaw) == 0
                && Float.compare(pitch, that.pitch) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(from, startTick, Arrays.hashCode(legs), yaw, pitch);
    }

    @Override
    public String toString() {
        return from + " on tick " + startTick + " by " + Arrays.toString(legs) + " facing " + yaw + ", " + pitch;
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
        public Path facing(float yaw) {
            return new Path(from, startTick, legs.toIntArray(), end, endTick, yaw, 0);
        }
    }
}
