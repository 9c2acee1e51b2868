package dev.teem.server.core.building;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;

/** A creature with others inside, such as a wagon. */
final class Carrier extends Source {
    final Entity creature;

    Carrier(Entity creature) {
        this.creature = creature;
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
