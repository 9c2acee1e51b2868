package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.Pathfinder;

/** Brings entities to rest: moves them out of solid blocks and lets them fall to a floor. */
final class GroundSnapper {
    private final Clock clock;
    private final TerrainLoader terrain;
    private final Collision collision;
    private final Pathfinder pathfinder;
    private final EntityStore entities;

    GroundSnapper(Clock clock, TerrainQueries queries, EntityStore entities) {
        this.clock = clock;
        this.terrain = queries.loader();
        this.collision = queries.collision();
        this.pathfinder = queries.pathfinder();
        this.entities = entities;
    }

    /** Returns whether an entity flies. A corpse never does. */
    static boolean flies(Entity entity) {
        return entity.stats().fly() && entity.isAlive();
    }

    /** Returns an entity's size and its current way of moving. */
    static Body bodyOf(Entity entity) {
        return new Body(entity.size(), flies(entity) ? MoveMode.FLY : MoveMode.WALK);
    }

    /**
     * Returns the tick on which to check again for awaited terrain. Terrain usually loads within a few ticks, so the
     * interval starts at one tick and grows to half a second.
     */
    static long nextTerrainCheck(Clock clock, long sinceTick) {
        return clock.now() + Math.min(clock.secondsToTicks(0.5), 1 + (clock.now() - sinceTick) / 8);
    }

    /**
     * Returns whether a walk can start from a creature's current position. Being in the middle of a step is allowed.
     */
    boolean canStartWalk(Entity creature) {
        var here = entities.positionOf(creature);
        var size = creature.size();
        return terrain.requestLoad(size.cellsAt(here))
                && collision.fits(size, here)
                && pathfinder.canStartAt(bodyOf(creature), here);
    }

    /**
     * Stops an entity and lets it fall. If its terrain is not resident, the entity only stops, and the result is false.
     */
    boolean bringToRest(Entity entity) {
        var here = entities.positionOf(entity);
        boolean resident = terrain.requestLoad(entity.size().cellsAt(here));
        boolean stays = !resident || (collision.fits(entity.size(), here) && (here.y() >= 0 || flies(entity)));
        var free = stays ? here : collision.nearestFreePosition(entity.size(), here);
        var rest = !resident || flies(entity) ? free : collision.fallDestination(entity.size(), free);
        if (!free.equals(here) || !rest.equals(here) || entity.arrivalTick() > clock.now()) {
            entities.move(entity, PathTiming.falling(entity, free, rest, clock));
        }
        return resident;
    }

    /** Stops an entity where it is, without reading the terrain. */
    void freeze(Entity entity) {
        if (entity.arrivalTick() > clock.now()) {
            var here = entities.positionOf(entity);
            entities.move(entity, PathTiming.falling(entity, here, here, clock));
        }
    }
}
