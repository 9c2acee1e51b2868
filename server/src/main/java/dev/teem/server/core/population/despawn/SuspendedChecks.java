package dev.teem.server.core.population.despawn;

import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnOrigin;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Holds the creatures that need no despawn checks for now, because each is certain to be in its player's scope and near
 * enough to be kept. A creature is handed back on the tick on which that stops being certain, so suspending its checks
 * changes no outcome.
 */
final class SuspendedChecks {
    private record AreaKey(long player, double rangeBlocks) {}

    private final EntityStore entities;
    private final Consumer<SpawnOrigin> resume;
    private final Map<AreaKey, SafeArea> areas = new LinkedHashMap<>();

    /** {@code resume} receives each creature whose checks must go on. */
    SuspendedChecks(EntityStore entities, Consumer<SpawnOrigin> resume) {
        this.entities = entities;
        this.resume = resume;
    }

    /** Suspends a creature's checks if its whole path is well within a range of a player, and returns whether it did. */
    boolean trySuspend(SpawnOrigin origin, Subscriber player, double rangeBlocks) {
        var creature = origin.creature();
        if (!SafeArea.wouldContain(player, rangeBlocks, creature.destination())) {
            return false;
        }
        var area = areas.computeIfAbsent(
                new AreaKey(player.id(), rangeBlocks), unused -> new SafeArea(player, rangeBlocks));
        if (!area.contains(creature.path())) {
            return false;
        }
        area.creatures.put(creature.id(), origin);
        entities.setGeofence(creature, area);
        return true;
    }

    /** Resumes the creatures that have left their areas, and those of areas that are no longer valid, or of all areas. */
    void resumeUnsafe(boolean all) {
        for (var exit : entities.takeGeofenceExits()) {
            resume.accept(
                    ((SafeArea) exit.geofence()).creatures.remove(exit.entity().id()));
        }
        if (areas.isEmpty()) {
            return;
        }
        for (var remaining = areas.values().iterator(); remaining.hasNext(); ) {
            var area = remaining.next();
            if (all || !area.isValid()) {
                remaining.remove();
                for (var origin : area.creatures.values()) {
                    entities.setGeofence(origin.creature(), null);
                    resume.accept(origin);
                }
            }
        }
    }
}
