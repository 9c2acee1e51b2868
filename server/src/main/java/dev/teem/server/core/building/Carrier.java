package dev.teem.server.core.building;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;

/** The container for a creature that has other creatures inside it, such as a wagon. Carriers can be nested. */
final class Carrier extends OccupantContainer {
    final Entity creature;

    /**
     * At index n, how many direct passengers have n levels of passengers nested inside them. The last entry also counts
     * those with more levels.
     */
    final int[] passengersByLevels = new int[Occupancy.MAX_NESTING + 1];

    Carrier(Entity creature) {
        this.creature = creature;
    }

    /** Returns how many levels of passengers it holds, up to {@link Occupancy#MAX_NESTING}. */
    int levels() {
        int levels = passengersByLevels.length;
        while (levels > 0 && passengersByLevels[levels - 1] == 0) {
            levels--;
        }
        return Math.min(levels, Occupancy.MAX_NESTING);
    }

    @Override
    public long id() {
        return creature.id();
    }

    @Override
    Position positionAt(long tick) {
        return creature.positionAt(tick);
    }

    @Override
    int doorRate() {
        return Integer.MAX_VALUE;
    }

    /** Does nothing, because only buildings keep a trace. */
    @Override
    void addToTrace(long tick, Trace.Decision decision) {}
}
