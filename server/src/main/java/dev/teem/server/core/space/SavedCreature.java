package dev.teem.server.core.space;

import dev.teem.server.core.base.Saved;
import dev.teem.server.core.building.Stay;
import dev.teem.server.core.entity.Likeness;
import dev.teem.server.core.population.Link;
import org.jspecify.annotations.Nullable;

/**
 * A persistent creature that is nobody's pet.
 *
 * @param residence the building in which it lives, or ""
 * @param stay null while it is abroad
 */
public record SavedCreature(
        String space,
        Likeness likeness,
        @Nullable Link link,
        String residence,
        @Nullable Stay stay) implements Saved {

    /** Whether both have come to rest by a tick, and differ in nothing but how they got there. */
    boolean isSameAt(long tick, SavedCreature other) {
        var path = likeness.path();
        var otherPath = other.likeness.path();
        return Math.max(path.endTick(), otherPath.endTick()) <= tick
                && path.end().equals(otherPath.end())
                && equals(new SavedCreature(
                        other.space, other.likeness.on(path), other.link, other.residence, other.stay));
    }
}
