package dev.teem.server.core.building;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.navigation.Navigator;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Part;
import dev.teem.server.core.reservation.Reservations;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which creatures of one space are inside which container, meaning a building or a carrier, and admits and
 * removes them. A creature that is inside is listed in exactly one container.
 */
public final class Lodgings {
    /**
     * An admission may not nest a creature inside more carriers than this. Deeper nesting that is loaded from disk is
     * kept.
     */
    public static final int MAX_NESTING = 16;

    private final Clock clock;
    private final Entities entities;
    private final Navigator navigator;
    private final Reservations reservations;
    private final Doors doors;
    private final Releases releases;
    private final Long2ObjectOpenHashMap<Lodger> lodgers = new Long2ObjectOpenHashMap<>(2);
    private final Long2ObjectOpenHashMap<Carrier> carriers = new Long2ObjectOpenHashMap<>(2);

    private long nestingSteps;

    public Lodgings(
            Clock clock,
            Entities entities,
            Navigator navigator,
            Reservations reservations,
            Doors doors,
            Releases releases) {
        this.clock = clock;
        this.entities = entities;
        this.navigator = navigator;
        this.reservations = reservations;
        this.doors = doors;
        this.releases = releases;
    }

    /** Puts a living creature into a building, from wherever it is. A refusal changes nothing. */
    public @Nullable Refusal admit(Entity creature, Building building, Terms terms) {
        var before = lodgers.get(creature.id());
        boolean alreadyIn = before != null && before.source == building;
        if (!alreadyIn && doors.refuses(building, creature.size())) {
            return refuse(building, "The " + creature + " does not fit the door of " + building.name() + ".");
        }
        int bed = terms.asPatient() ? bedFor(creature, building) : Stay.NO_BED;
        if (terms.asPatient() && bed == Stay.NO_BED) {
            int beds = building.definition.beds();
            return refuse(
                    building,
                    building.name() + " is full: "
                            + (beds == 1 ? "its only bed is taken." : "none of its " + beds + " beds is free."));
        }
        lodge(creature, building, stay(building.name(), 0, bed, terms));
        long id = creature.id();
        building.note(
                clock.now(),
                () -> "admitted " + id + (terms.asPatient() ? " to bed " + bed : "")
                        + (terms.hold() ? " on hold" : " for " + Plural.count(terms.timer(), "tick")));
        return null;
    }

    /** Puts a living creature into a carrier creature. A refusal changes nothing. */
    public @Nullable Refusal admit(Entity creature, Entity carrier, Terms terms) {
        if (creature == carrier) {
            return Refusal.refused("The " + creature + " cannot be admitted into itself.");
        } else if (isWithin(carrier, creature)) {
            return Refusal.refused("The " + carrier + " is inside the " + creature + ": carriers cannot form a cycle.");
        } else if (terms.asPatient()) {
            return Refusal.refused("A carrier has no beds for patients.");
        } else if (depthOf(carrier) + 1 + levelsIn(creature) > MAX_NESTING) {
            return Refusal.refused("The " + creature + " cannot be admitted into the " + carrier
                    + ": carriers nest at most " + MAX_NESTING + " deep.");
        }
        lodge(creature, carrierOf(carrier), stay("", carrier.id(), Stay.NO_BED, terms));
        return null;
    }

    private Refusal refuse(Building building, String why) {
        building.note(clock.now(), () -> "refused: " + why);
        return Refusal.refused(why);
    }

    private Stay stay(String building, long carrier, int bed, Terms terms) {
        long deadline = Releases.passFrom(clock.now()) + terms.timer();
        return new Stay(building, carrier, bed, deadline, terms.priority(), terms.hold());
    }

    /**
     * Returns whether a creature is inside another, at any depth. It walks up from the inner creature, and visits one
     * passenger of the outer creature for each step up. The depth cannot exceed the number of passengers, so the
     * shorter of the two walks bounds the work.
     */
    private boolean isWithin(Entity creature, Entity outer) {
        var unvisited = new ArrayDeque<Iterator<Lodger>>();
        pushPassengers(outer, unvisited);
        for (var above = carrierAround(creature);
                above != null && !unvisited.isEmpty();
                above = carrierAround(above.creature)) {
            if (above.creature == outer) {
                return true;
            }
            var passengers = unvisited.element();
            var passenger = passengers.next();
            if (!passengers.hasNext()) {
                unvisited.pop();
            }
            pushPassengers(passenger.creature, unvisited);
        }
        return false;
    }

    private void pushPassengers(Entity creature, ArrayDeque<Iterator<Lodger>> unvisited) {
        var carrier = carriers.get(creature.id());
        if (carrier != null && !carrier.occupants.isEmpty()) {
            unvisited.push(carrier.occupants.iterator());
        }
    }

    private @Nullable Carrier carrierAround(Entity creature) {
        nestingSteps++;
        var lodger = lodgers.get(creature.id());
        return lodger != null && lodger.source instanceof Carrier carrier && !carrier.gone ? carrier : null;
    }

    /** Returns how many carriers are around a creature, up to {@link #MAX_NESTING}. */
    private int depthOf(Entity creature) {
        int depth = 0;
        for (var above = carrierAround(creature);
                above != null && depth < MAX_NESTING;
                above = carrierAround(above.creature)) {
            depth++;
        }
        return depth;
    }

    private int levelsIn(Entity creature) {
        var carrier = carriers.get(creature.id());
        return carrier == null ? 0 : carrier.levels();
    }

    /**
     * Propagates a change in a carrier's nesting levels to the carriers around it. Levels are capped at
     * {@link #MAX_NESTING}, which also bounds the number of steps.
     */
    private void updateLevelsAround(Carrier changed) {
        var creature = changed.creature;
        for (var above = carrierAround(creature); above != null; above = carrierAround(creature)) {
            var lodger = lodgers.get(creature.id());
            int levels = levelsIn(creature);
            if (levels == lodger.levels) {
                return;
            }
            above.passengersByLevels[lodger.levels]--;
            above.passengersByLevels[levels]++;
            lodger.levels = levels;
            creature = above.creature;
        }
    }

    /** Returns how many steps have been taken from a creature to the carrier around it. */
    public long nestingSteps() {
        return nestingSteps;
    }

    /**
     * Returns the bed that the creature has claimed or occupies, or else the first free bed, or {@link Stay#NO_BED}.
     */
    private int bedFor(Entity creature, Building hospital) {
        for (var claim : reservations.heldBy(creature.id())) {
            if (claim.key().building().equals(hospital.name())
                    && claim.key().layer().isEmpty()
                    && claim.key().part() instanceof Part.Slot slot
                    && slot.slot() >= 0
                    && slot.slot() < hospital.definition.beds()) {
                return slot.slot();
            }
        }
        for (int bed = hospital.nextEmptyBed(0);
                bed < hospital.definition.beds();
                bed = hospital.nextEmptyBed(bed + 1)) {
            if (!reservations.isFull(ClaimKey.bed(hospital.name(), bed))) {
                return bed;
            }
        }
        return Stay.NO_BED;
    }

    private Carrier carrierOf(Entity creature) {
        return carriers.computeIfAbsent(creature.id(), (long unused) -> new Carrier(creature));
    }

    private void lodge(Entity creature, Source source, Stay stay) {
        strike(creature);
        if (source instanceof Carrier carrier && !carrier.gone) {
            carriers.put(carrier.id(), carrier);
        }
        navigator.forget(creature);
        entities.takeInside(creature, source.place(clock.now()));
        var lodger = new Lodger(creature, source, stay);
        lodgers.put(creature.id(), lodger);
        if (stay.isPatient()) {
            boolean free = reservations.occupy(creature.id(), ClaimKey.bed(stay.building(), stay.bed()));
            Invariant.check(free && source.patientsByBed.put(stay.bed(), lodger) == null, "two patients share a bed");
            source.bedsInUse.set(stay.bed());
        } else {
            source.occupants.add(lodger);
        }
        if (source instanceof Carrier carrier) {
            lodger.levels = levelsIn(creature);
            carrier.passengersByLevels[lodger.levels]++;
            updateLevelsAround(carrier);
        }
        releases.schedule(lodger);
    }

    /** Puts a new resident into its home, without checking that it fits the door. */
    void house(Entity resident, Building home, long timer) {
        lodge(resident, home, stay(home.name(), 0, Stay.NO_BED, new Terms(false, timer, 0, false)));
    }

    /**
     * Puts a loaded creature back into its saved container. If the container no longer exists, the creature leaves at
     * once.
     */
    public void resume(Entity creature, Stay stay, @Nullable Building building) {
        var carrier = entities.find(stay.carrier());
        if (building != null) {
            boolean hasBed = stay.isPatient()
                    && stay.bed() < building.definition.beds()
                    && !reservations.isFull(ClaimKey.bed(building.name(), stay.bed()));
            lodge(creature, building, hasBed ? stay : stay.withBed(Stay.NO_BED));
        } else if (carrier != null && carrier.isAlive() && !isWithin(carrier, creature)) {
            lodge(creature, carrierOf(carrier), stay);
        } else {
            // A temporary container that only supplies the exit position. It is separate from the Carrier that holds
            // this creature's own passengers.
            var standIn = new Carrier(creature);
            releases.evacuate(standIn);
            lodge(creature, standIn, stay.withBed(Stay.NO_BED));
        }
    }

    /**
     * Handles a hospital that has lost beds. Patients in the removed beds move to free beds, or become ordinary
     * occupants.
     */
    void makeBedsFit(Building hospital) {
        for (var patient : List.copyOf(
                hospital.patientsByBed.tailMap(hospital.definition.beds()).values())) {
            lodge(patient.creature, hospital, patient.stay.withBed(bedFor(patient.creature, hospital)));
        }
    }

    /** Removes a creature that is leaving from its container, and returns the occupancy record that has ended. */
    public Stay release(Entity creature) {
        var lodger = requireNonNull(strike(creature));
        long id = creature.id();
        int priority = lodger.stay.priority();
        lodger.source.note(clock.now(), () -> "released " + id + " with priority " + priority);
        return lodger.stay;
    }

    /** Handles a creature that has died or left the space. Any passengers that it carried leave at once. */
    public void forget(Entity creature) {
        strike(creature);
        var carrier = carriers.remove(creature.id());
        if (carrier != null) {
            releases.evacuate(carrier);
        }
    }

    private @Nullable Lodger strike(Entity creature) {
        var lodger = lodgers.remove(creature.id());
        if (lodger == null) {
            return null;
        }
        releases.cancel(lodger);
        var source = lodger.source;
        source.occupants.remove(lodger);
        if (source.patientsByBed.remove(lodger.stay.bed(), lodger)) {
            source.bedsInUse.clear(lodger.stay.bed());
            reservations.vacate(creature.id(), ClaimKey.bed(lodger.stay.building(), lodger.stay.bed()));
        }
        if (source instanceof Carrier carrier) {
            carrier.passengersByLevels[lodger.levels]--;
            updateLevelsAround(carrier);
        }
        if (source.isEmpty()) {
            carriers.remove(source.id(), source);
        }
        return lodger;
    }

    public @Nullable Stay stayOf(Entity creature) {
        var lodger = lodgers.get(creature.id());
        return lodger == null ? null : lodger.stay;
    }

    public @Nullable Source sourceOf(Entity creature) {
        var lodger = lodgers.get(creature.id());
        return lodger == null ? null : lodger.source;
    }

    /** How many creatures are inside something. */
    public int size() {
        return lodgers.size();
    }
}
