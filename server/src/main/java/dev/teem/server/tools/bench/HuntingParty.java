package dev.teem.server.tools.bench;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/**
 * A group of {@link Hunter} scripts that share one member's copy of the nearby entities, and never chase the same
 * creature.
 */
final class HuntingParty {
    private static final int MAX_ABANDONED = 4;

    private final Set<Long> targeted = new HashSet<>();
    private final Queue<Long> abandoned = new ArrayDeque<>();
    private final BenchTerrain ground;
    private Scope sharedScope = new Scope();

    HuntingParty(BenchTerrain ground) {
        this.ground = ground;
    }

    void useScope(Scope scope) {
        sharedScope = scope;
    }

    /**
     * Reserves and returns the id of the nearest prey that no other member is chasing, or 0 if there is none. Hunters
     * find no paths, so prey in the open comes before prey behind a wall.
     */
    long chooseTarget(Point from) {
        List<Entity> free = sharedScope.entities().stream()
                .filter(entity ->
                        entity.archetype().equals("boar") && isAlive(entity) && !targeted.contains(entity.id()))
                .sorted(Comparator.comparingDouble(entity -> positionOf(entity).distanceTo(from)))
                .toList();
        long prey = free.stream()
                .filter(entity -> isInTheOpen(from, positionOf(entity)))
                .findFirst()
                .or(() -> free.stream().findFirst())
                .map(Entity::id)
                .orElse(0L);
        targeted.add(prey);
        return prey;
    }

    boolean isInTheOpen(Point from, Point prey) {
        return ground.isOpenBetween(from, prey);
    }

    void releaseTarget(long prey) {
        targeted.remove(prey);
    }

    /** Gives up on prey that is out of reach. Nobody chooses it again until a few others have been given up on. */
    void abandonTarget(long prey) {
        abandoned.add(prey);
        if (abandoned.size() > MAX_ABANDONED) {
            releaseTarget(abandoned.remove());
        }
    }

    /** Returns the prey's position, or empty once it is dead or gone. */
    Optional<Point> find(long prey) {
        return sharedScope.entity(prey).filter(HuntingParty::isAlive).map(this::positionOf);
    }

    private Point positionOf(Entity entity) {
        return entity.pointAt((double) sharedScope.tick());
    }

    private static boolean isAlive(Entity entity) {
        return entity.state().getHealth() > 0;
    }
}
