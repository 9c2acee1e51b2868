package dev.teem.server.core.space;

import dev.teem.server.core.base.Saved;
import dev.teem.server.core.building.Stay;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.population.Link;
import org.jspecify.annotations.Nullable;

/**
 * The saved record of a persistent creature. Pets are saved with their owners instead.
 *
 * @param residence the building in which it lives, or ""
 * @param stay its place inside a building or carrier, or null while it is in the world
 */
public record SavedCreature(
        String space,
        Likeness likeness,
        @Nullable Link link,
        String residence,
        @Nullable Stay stay) implements Saved {

    /**
     * Returns whether both records' paths have ended at the same position by {@code tick}, and the records are equal
     * apart from those paths.
     */
    boolean isSameAt(long tick, SavedCreature other) {
        var path = likeness.path();
        var otherPath = other.likeness.path();
        return Math.max(path.endTick(), otherPath.endTick()) <= tick
                && path.end().equals(otherPath.end())
                && equals(new SavedCreature(
                        other.space, other.likeness.on(path), other.link, other.residence, other.stay));
    }
}
