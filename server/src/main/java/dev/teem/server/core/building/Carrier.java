package dev.teem.server.core.building;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;

/** A creature with others inside, such as a wagon. */
final class Carrier extends Source {
    final Entity creature;

    /** How many of its passengers hold each number of levels. The last entry also counts all that hold more. */
    final int[] passengersByLevels = new int[Lodgings.MAX_NESTING + 1];

    Carrier(Entity creature) {
        this.creature = creature;
    }

    /** Returns how many levels of passengers it holds, up to {@link Lodgings#MAX_NESTING}. */
    int levels() {
        int levels = passengersByLevels.length;
        while (levels > 0 && passengersByLevels[levels - 1] == 0) {
            levels--;
        }
        return Math.min(levels, Lodgings.MAX_NESTING);
    }

    @Override
    public long id() {
        return creature.id();
    }

    @Override
    Position place(long tick) {
        return creature.positionAt(tick);
    }

    @Override
    int doorRate() {
        return Integer.MAX_VALUE;
    }

    /** Only buildings keep a trace. */
    @Override
    void note(long tick, Trace.Decision decision) {}
}
