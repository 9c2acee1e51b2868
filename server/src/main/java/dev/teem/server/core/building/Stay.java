package dev.teem.server.core.building;

/**
 * Where a creature is kept, and for how long.
 *
 * @param building its name in the space, or "" in a carrier
 * @param carrier an entity's id, or 0 in a building
 * @param bed the slot that a patient has, or {@link #NO_BED}
 * @param deadlineTick when its timer reaches 0. On any pass the timer is this less the tick, so nobody has to be visited
 *     to count it down.
 */
public record Stay(String building, long carrier, int bed, long deadlineTick, int priority, boolean hold) {
    public static final int NO_BED = -1;

    public boolean isPatient() {
        return bed != NO_BED;
    }

    Stay withBed(int newBed) {
        return new Stay(building, carrier, newBed, deadlineTick, priority, hold);
    }
}
