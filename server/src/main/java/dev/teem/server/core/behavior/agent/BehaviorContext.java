package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.behavior.perception.Perception;
import dev.teem.server.core.behavior.place.AttackPlaces;
import dev.teem.server.core.behavior.threat.ThreatSystem;
import dev.teem.server.core.building.Buildings;
import dev.teem.server.core.building.Occupancy;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.navigation.Navigator;
import dev.teem.server.core.population.Population;
import dev.teem.server.core.reservation.Reservations;
import java.util.function.Consumer;

/** The systems of one space that creature behaviors use to sense and act. */
public record BehaviorContext(
        long seed,
        Clock clock,
        EntityStore entities,
        Drops drops,
        Interest interest,
        Collision collision,
        WorkMeter work,
        Navigator navigator,
        Reservations reservations,
        Combat combat,
        Reach reach,
        Buildings buildings,
        Occupancy occupancy,
        Population population,
        Perception perception,
        ThreatSystem threats,
        AttackPlaces attackPlaces,
        Consumer<Event> hostEvents) {}
