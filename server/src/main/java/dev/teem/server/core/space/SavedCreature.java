package dev.teem.server.core.space;

import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.building.OccupancyRecord;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.population.spawner.SpawnerLink;
import org.jspecify.annotations.Nullable;

/**
 * The saved record of a persistent creature. Pets are saved with their owners instead.
 *
 * @param link the spawner that it counts against, or null for none
 * @param residence the building in which it lives, or ""
 * @param occupancyRecord its place inside a building or carrier, or null while it is in the world
 */
public record SavedCreature(
        String space,
        EntitySnapshot snapshot,
        @Nullable SpawnerLink link,
        String residence,
        @Nullable OccupancyRecord occupancyRecord)
        implements SavedRecord {

    /**
     * Returns whether both records' paths have ended at the same position by {@code tick}, and the records are equal
     * apart from those paths.
     */
    boolean isSameAt(long tick, SavedCreature other) {
        var path = snapshot.path();
        var otherPath = other.snapshot.path();
        return Math.max(path.endTick(), otherPath.endTick()) <= tick
                && path.end().equals(otherPath.end())
                && equals(new SavedCreature(
                        other.space,
                        other.snapshot.withPath(path),
                        other.link,
                        other.residence,
                        other.occupancyRecord));
    }
}
