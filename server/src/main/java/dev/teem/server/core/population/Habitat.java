package dev.teem.server.core.population;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Ids;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Rulebook;
import dev.teem.server.core.combat.Vitals;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.reservation.Reservations;
import dev.teem.server.core.sight.Sight;
import dev.teem.server.core.terrain.Terrain;

/**
 * The services and state that the spawning classes of one space depend on, bundled to be passed to their constructors.
 */
public record Habitat(
        String space,
        long seed,
        Clock clock,
        Ids ids,
        Rulebook rulebook,
        Journal journal,
        Ecology ecology,
        Budget cells,
        Terrain terrain,
        Footing footing,
        Entities entities,
        EntityLimit limit,
        Flush flush,
        Interest interest,
        Sight sight,
        Reservations reservations,
        Vitals vitals) {}
