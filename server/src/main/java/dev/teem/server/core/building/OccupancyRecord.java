package dev.teem.server.core.building;

/**
 * Records which building or carrier (a creature that holds others) a creature is in, and when it leaves. It is saved
 * with the creature.
 *
 * @param building the building's name in the space, or "" in a carrier
 * @param carrier the carrier's entity id, or 0 in a building
 * @param bed a patient's bed number, or {@link #NO_BED}
 * @param deadlineTick the tick on which the timer reaches 0. Storing a deadline means that no timer has to be
 *     counted down.
 * @param priority among occupants that are due together, the lowest leaves first
 * @param hold whether the creature stays inside regardless of its timer
 */
public record OccupancyRecord(String building, long carrier, int bed, long deadlineTick, int priority, boolean hold) {
    public static final int NO_BED = -1;

    public boolean isPatient() {
        return bed != NO_BED;
    }

    OccupancyRecord withBed(int newBed) {
        return new OccupancyRecord(building, carrier, newBed, deadlineTick, priority, hold);
    }
}
