package dev.teem.server.core.building;

import dev.teem.server.core.entity.Entity;
import java.util.Comparator;

/**
 * A creature that is inside a building or a carrier. Each admission creates a new instance, even for the same creature.
 */
final class Lodger {
    static final Comparator<Lodger> LEAVING_ORDER = Comparator.<Lodger>comparingInt(lodger -> lodger.stay.priority())
            .thenComparingLong(lodger -> lodger.stay.deadlineTick())
            .thenComparingLong(lodger -> lodger.creature.id());

    final Entity creature;
    final Source source;
    final Stay stay;
    boolean struck;

    /**
     * For an occupant of a carrier: how many levels of passengers are nested inside this creature, as last counted by
     * that carrier.
     */
    int levels;

    Lodger(Entity creature, Source source, Stay stay) {
        this.creature = creature;
        this.source = source;
        this.stay = stay;
    }
}
