package dev.teem.server.core.space;

import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.behavior.Minds;
import dev.teem.server.core.behavior.Surroundings;
import dev.teem.server.core.building.Buildings;
import dev.teem.server.core.building.Doors;
import dev.teem.server.core.building.Lodgings;
import dev.teem.server.core.building.Releases;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.combat.Remains;
import dev.teem.server.core.combat.Vitals;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.EntityLimit;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.navigation.Navigator;
import dev.teem.server.core.population.Habitat;
import dev.teem.server.core.population.Population;
import dev.teem.server.core.reservation.Reservations;
import dev.teem.server.core.sight.Sight;
import dev.teem.server.core.terrain.Rays;
import dev.teem.server.core.terrain.Terrain;
import java.util.function.Consumer;

/**
 * The systems that make up one space, such as its terrain, entities, navigation, combat and spawning. Each depends only
 * on those listed before it.
 */
public record Parts(
        Terrain terrain,
        Entities entities,
        EntityLimit limit,
        Flush flush,
        Drops drops,
        Interest interest,
        Sight sight,
        Footing footing,
        Navigator navigator,
        Reservations reservations,
        Vitals vitals,
        Reach reach,
        Remains remains,
        Combat combat,
        Releases releases,
        Lodgings lodgings,
        Buildings buildings,
        Population population,
        Minds minds) {

    static Parts wire(String name, SpaceDefinition definition, long seed, Commons commons, Consumer<Event> hosts) {
        var clock = commons.clock();
        var ids = commons.ids();
        var rulebook = commons.rulebook();
        var journal = commons.journal();

        var terrain = new Terrain(name, definition.terrain(), seed, clock, journal, commons.columns(), hosts);
        var rays = new Rays(terrain);
        var entities = new Entities(name, clock, commons.directory(), hosts);
        var limit = new EntityLimit(definition.population().entityLimit(), ids);
        var flush = new Flush();
        var drops = new Drops(clock, ids, entities, flush, commons.inventories(), hosts);
        var interest = new Interest(clock);
        var sight = new Sight(clock, rays, commons.rays());
        var footing = new Footing(terrain);
        var navigator = new Navigator(clock, terrain, footing, entities, commons.pathBudgets());
        var reservations = new Reservations(clock, entities, commons.reservationCounts(), hosts);

        var vitals = new Vitals(clock, rulebook, entities);
        var reach = new Reach(entities, rays);
        var remains = new Remains(clock, seed, entities, limit, drops, flush);
        var combat = new Combat(clock, rulebook, journal, entities, reach, remains, hosts);

        var doors = new Doors(terrain, footing);
        var releases = new Releases(clock, doors, flush, navigator.openAccount());
        var lodgings = new Lodgings(clock, entities, navigator, reservations, doors, releases);
        var buildings = new Buildings(name, seed, clock, ids, journal, reservations, lodgings, releases);

        var population = new Population(new Habitat(
                name,
                seed,
                clock,
                ids,
                rulebook,
                journal,
                commons.ecology(),
                commons.cells(),
                terrain,
                footing,
                entities,
                limit,
                flush,
                interest,
                sight,
                reservations,
                vitals));
        var minds = new Minds(new Surroundings(
                seed,
                clock,
                entities,
                drops,
                interest,
                footing,
                navigator,
                reservations,
                combat,
                reach,
                buildings,
                lodgings,
                population.despawns(),
                hosts));
        return new Parts(
                terrain,
                entities,
                limit,
                flush,
                drops,
                interest,
                sight,
                footing,
                navigator,
                reservations,
                vitals,
                reach,
                remains,
                combat,
                releases,
                lodgings,
                buildings,
                population,
                minds);
    }
}
