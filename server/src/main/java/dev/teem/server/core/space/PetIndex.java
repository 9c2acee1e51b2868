package dev.teem.server.core.space;

import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/** The living pets in one space, by their owner's id. {@link Lifecycle} keeps it up to date. */
final class PetIndex {
    private final Long2ObjectOpenHashMap<Set<Entity>> byOwner = new Long2ObjectOpenHashMap<>(2);

    /** Lists a creature under its owner. A creature with no owner is ignored. */
    void add(Entity creature) {
        if (creature.owner() != 0) {
            byOwner.computeIfAbsent(creature.owner(), (long unused) -> new LinkedHashSet<>())
                    .add(creature);
        }
    }

    void remove(Entity creature) {
        var pets = byOwner.get(creature.owner());
        if (pets != null && pets.remove(creature) && pets.isEmpty()) {
            byOwner.remove(creature.owner());
        }
    }

    /** Returns a live view, in the order in which the pets were added. */
    Set<Entity> of(long owner) {
        var pets = byOwner.get(owner);
        return pets == null ? Set.of() : Collections.unmodifiableSet(pets);
    }
}
