package dev.teem.server.core.reservation;

import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/**
 * Decides which entities of one space may hold claims (reservations of a target, such as a drop or a bed), which
 * targets exist there, and how many entities may reserve each target at once. Only a living entity may hold a claim. A
 * whole creature admits as many holders as its archetype's {@code reservable}, and anything else admits one.
 */
final class ClaimEligibility {
    private final EntityStore entities;
    private final BiPredicate<Entity, Entity> mayTake;
    private final Set<String> buildings = new TreeSet<>();

    ClaimEligibility(EntityStore entities, BiPredicate<Entity, Entity> mayTake) {
        this.entities = entities;
        this.mayTake = mayTake;
    }

    void openBuilding(String key) {
        buildings.add(key);
    }

    void closeBuilding(String key) {
        buildings.remove(key);
    }

    boolean exists(long id) {
        return entities.find(id) != null;
    }

    boolean canHold(long holder) {
        var entity = entities.find(holder);
        return entity != null && entity.isAlive();
    }

    boolean hasTarget(ClaimKey key) {
        if (!key.building().isEmpty()) {
            return key.target() == 0 && buildings.contains(key.building());
        }
        return key.target() == 0 ? key.part() instanceof ClaimPart.CellPart : exists(key.target());
    }

    /** Returns whether the key's target is a drop that is kept for players other than the holder or its owner. */
    boolean isLockedAgainst(long holder, ClaimKey key) {
        var target = entities.find(key.target());
        var taker = entities.find(holder);
        return target != null && taker != null && !mayTake.test(target, taker);
    }

    int capacityOf(ClaimKey key) {
        var target = key.isWhole() ? entities.find(key.target()) : null;
        return target != null && target.isCreature() ? target.archetype().reservable() : 1;
    }
}
