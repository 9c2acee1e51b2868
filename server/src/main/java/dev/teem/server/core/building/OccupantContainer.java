package dev.teem.server.core.building;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.entity.Entity;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The base class of buildings and carriers (creatures such as wagons), which hold creatures out of the world. It lists
 * the ordinary occupants, the patients in beds, and the occupants that are due to leave.
 */
public abstract sealed class OccupantContainer permits Building, Carrier {
    final Set<Occupant> occupants = new LinkedHashSet<>();
    final SortedMap<Integer, Occupant> patientsByBed = new TreeMap<>();

    /** The occupants whose timers have ended but who have not left yet. */
    final SortedSet<Occupant> due = new TreeSet<>(Occupant.LEAVING_ORDER);

    /** The keys of {@link #patientsByBed}, in a form that finds an empty bed quickly. */
    final BitSet bedsInUse = new BitSet(0);

    /** Whether the container no longer exists, so that all occupants must leave. */
    boolean gone;

    OccupantContainer() {}

    public abstract long id();

    /** Returns the container's position on a tick, which is the position given to its occupants. */
    abstract Position positionAt(long tick);

    abstract int doorRate();

    abstract void addToTrace(long tick, Trace.Decision decision);

    public List<Entity> occupants() {
        return occupants.stream().map(occupant -> occupant.creature).toList();
    }

    public List<Entity> patients() {
        return patientsByBed.values().stream()
                .map(occupant -> occupant.creature)
                .toList();
    }

    /** Returns the first bed from this one on that has no patient. It may be claimed, or past the last bed. */
    public int nextEmptyBed(int from) {
        return bedsInUse.nextClearBit(from);
    }

    public int occupantCount() {
        return occupants.size();
    }

    public int patientCount() {
        return patientsByBed.size();
    }

    /** Returns how many occupants are due and waiting to leave. */
    public int waitingCount() {
        return due.size();
    }

    /** Makes everyone inside due, whatever their timers. */
    void makeAllDue() {
        if (due.size() < occupants.size() + patientsByBed.size()) {
            due.addAll(occupants);
            due.addAll(patientsByBed.values());
        }
    }

    boolean isEmpty() {
        return occupants.isEmpty() && patientsByBed.isEmpty();
    }
}
