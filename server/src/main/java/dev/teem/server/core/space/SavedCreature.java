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
        @Nullable Stay stay) implements Saved {}
