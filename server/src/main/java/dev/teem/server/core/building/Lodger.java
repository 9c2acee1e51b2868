package dev.teem.server.core.building;

import dev.teem.server.core.entity.Entity;
import java.util.Comparator;

/** One creature's stay in one source. Admitting it again makes a new lodger. */
final class Lodger {
    static final Comparator<Lodger> LEAVING_ORDER = Comparator.<Lodger>comparingInt(lodger -> lodger.stay.priority())
            .thenComparingLong(lodger -> lodger.stay.deadlineTick())
            .thenComparingLong(lodger -> lodger.creature.id());

    final Entity creature;
    final Source source;
    final Stay stay;
    boolean struck;

    /** In a carrier: the levels of passengers inside this creature, as that carrier has counted them. */
    int levels;

    Lodger(Entity creature, Source source, Stay stay) {
        this.creature = creature;
        this.source = source;
        this.stay = stay;
    }
}
