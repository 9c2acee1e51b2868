package dev.teem.server.bench;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * A group of {@link Hunter} scripts that share one member's copy of the nearby entities, and never chase the same
 * creature.
 */
final class Party {
    private final Set<Long> taken = new HashSet<>();
    private Scope sight = new Scope();

    void seeThrough(Scope scope) {
        sight = scope;
    }

    /** Reserves and returns the id of the nearest prey that no other member is chasing, or 0 if there is none. */
    long choose(Point from) {
        long prey = sight.entities().stream()
                .filter(entity -> entity.archetype().equals("boar") && isAlive(entity) && !taken.contains(entity.id()))
                .min(Comparator.comparingDouble(entity -> placeOf(entity).distanceTo(from)))
                .map(Entity::id)
                .orElse(0L);
        taken.add(prey);
        return prey;
    }

    void letGo(long prey) {
        taken.remove(prey);
    }

    /** Returns the prey's position, or empty once it is dead or gone. */
    Optional<Point> find(long prey) {
        return sight.entity(prey).filter(Party::isAlive).map(this::placeOf);
    }

    private Point placeOf(Entity entity) {
        return entity.pointAt((double) sight.tick());
    }

    private static boolean isAlive(Entity entity) {
        return entity.state().getHealth() > 0;
    }
}
