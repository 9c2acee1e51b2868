package dev.teem.server.core.building;

import dev.teem.server.core.entity.Entity;
import java.util.Comparator;

/**
 * A creature that is inside a building or a carrier (a creature that holds others). Each admission creates a new
 * object, even for the same creature.
 */
final class Occupant {
    static final Comparator<Occupant> LEAVING_ORDER = Comparator.<Occupant>comparingInt(
                    occupant -> occupant.occupancyRecord.priority())
            .thenComparingLong(occupant -> occupant.occupancyRecord.deadlineTick())
            .thenComparingLong(occupant -> occupant.creature.id());

    final Entity creature;
    final OccupantContainer container;
    final OccupancyRecord occupancyRecord;
    boolean cancelled;

    /**
     * For an occupant of a carrier: how many levels of passengers are nested inside this creature, as last counted by
     * that carrier.
     */
    int levels;

    Occupant(Entity creature, OccupantContainer container, OccupancyRecord occupancyRecord) {
        this.creature = creature;
        this.container = container;
        this.occupancyRecord = occupancyRecord;
    }
}
