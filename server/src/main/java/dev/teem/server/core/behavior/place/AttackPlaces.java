package dev.teem.server.core.behavior.place;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.reservation.Reservations;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records where the fighting creatures of one space stand, so that no two take places that overlap. A place in the
 * rings round a target has a numbered slot, which is claimed on the target in the reservation table. The positions are
 * checked as well, because bodies differ in width and the rings of two targets may cross.
 */
public final class AttackPlaces {
    /** Places are indexed by squares of 4 blocks, under each square that the body touches. */
    private static final int SQUARE_SHIFT = 10;

    /**
     * A place that a creature stands in or is walking to.
     *
     * @param size the creature's size when it took the place
     * @param claim its claim on the target, or null if the place has no slot
     */
    public record Place(
            long holder,
            BodySize size,
            Position feet,
            @Nullable ClaimKey claim) {}

    private final Reservations reservations;
    private final WorkMeter work;
    private final Long2ObjectOpenHashMap<List<Place>> bySquare = new Long2ObjectOpenHashMap<>(2);

    public AttackPlaces(Reservations reservations, WorkMeter work) {
        this.reservations = reservations;
        this.work = work;
    }

    /** Returns whether a creature at a position would overlap no other creature's place. */
    public boolean hasRoom(Entity creature, Position feet) {
        var size = creature.size();
        for (int x = first(feet.x(), size); x <= last(feet.x(), size); x++) {
            for (int z = first(feet.z(), size); z <= last(feet.z(), size); z++) {
                var places = bySquare.getOrDefault(Regions.key(x, 0, z), List.of());
                work.countReads(1 + places.size());
                for (var place : places) {
                    if (place.holder != creature.id() && overlap(size, feet, place.size, place.feet)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Returns whether two bodies share some height and are nearer than half their summed widths. */
    public static boolean overlap(BodySize size, Position feet, BodySize otherSize, Position otherFeet) {
        long dx = (long) feet.x() - otherFeet.x();
        long dz = (long) feet.z() - otherFeet.z();
        long apart = size.halfWidth() + otherSize.halfWidth() + 1L;
        return dx * dx + dz * dz < apart * apart
                && feet.y() < otherFeet.y() + otherSize.height()
                && otherFeet.y() < feet.y() + size.height();
    }

    /** Takes a place with a slot round a target. Returns null if another creature holds that slot. */
    public @Nullable Place claim(Entity creature, Position feet, Entity target, int slot) {
        var key = ClaimKey.attackPlace(target.id(), slot);
        return reservations.occupy(creature.id(), key)
                ? add(new Place(creature.id(), creature.size(), feet, key))
                : null;
    }

    /** Takes a place that has no slot. */
    public Place take(Entity creature, Position feet) {
        return add(new Place(creature.id(), creature.size(), feet, null));
    }

    private Place add(Place place) {
        for (int x = first(place.feet.x(), place.size); x <= last(place.feet.x(), place.size); x++) {
            for (int z = first(place.feet.z(), place.size); z <= last(place.feet.z(), place.size); z++) {
                bySquare.computeIfAbsent(Regions.key(x, 0, z), (long unused) -> new ArrayList<>(4))
                        .add(place);
            }
        }
        return place;
    }

    public void release(Place place) {
        if (place.claim != null) {
            reservations.vacate(place.holder, place.claim);
        }
        for (int x = first(place.feet.x(), place.size); x <= last(place.feet.x(), place.size); x++) {
            for (int z = first(place.feet.z(), place.size); z <= last(place.feet.z(), place.size); z++) {
                var places = bySquare.get(Regions.key(x, 0, z));
                places.remove(place);
                if (places.isEmpty()) {
                    bySquare.remove(Regions.key(x, 0, z));
                }
            }
        }
    }

    private static int first(int center, BodySize size) {
        return (center - size.halfWidth() - 1) >> SQUARE_SHIFT;
    }

    private static int last(int center, BodySize size) {
        return (center + size.halfWidth() + 1) >> SQUARE_SHIFT;
    }
}
