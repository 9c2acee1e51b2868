package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.building.Buildings;
import dev.teem.server.core.building.Lodgings;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.navigation.Navigator;
import dev.teem.server.core.population.Despawns;
import dev.teem.server.core.reservation.Reservations;
import java.util.function.Consumer;

/** The systems of one space that creature behaviors use to sense and act. */
public record Surroundings(
        long seed,
        Clock clock,
        Entities entities,
        Drops drops,
        Interest interest,
        Footing footing,
        Navigator navigator,
        Reservations reservations,
        Combat combat,
        Reach reach,
        Buildings buildings,
        Lodgings lodgings,
        Despawns despawns,
        Consumer<Event> hosts) {}
