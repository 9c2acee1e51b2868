package dev.teem.server.core.navigation;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.terrain.Terrain;

/** Brings entities to rest: moves them out of solid blocks and lets them fall to a floor. */
final class GroundSnapper {
    /** The farthest that a buried body is moved sideways, in blocks, when that is nearer than moving straight up. */
    private static final int ASIDE_BLOCKS = 2;

    private final Clock clock;
    private final Terrain terrain;
    private final Collision collision;
    private final EntityStore entities;

    GroundSnapper(Clock clock, Terrain terrain, Collision collision, EntityStore entities) {
        this.clock = clock;
        this.terrain = terrain;
        this.collision = collision;
        this.entities = entities;
    }

    /** Returns whether an entity flies. A corpse never does. */
    static boolean flies(Entity entity) {
        return entity.stats().fly() && entity.isAlive();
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
        if (!terrain.requestLoad(size.cellsAt(here)) || !collision.fits(size, here)) {
            return false;
        }
        if (flies(creature)) {
            return true;
        }
        var floor = collision.fallDestination(size, here);
        long drop = (long) here.y() - floor.y();
        return drop == 0
                || (drop > 0 && drop <= StepRules.MAX_DROP_BLOCKS * Position.BLOCK && !collision.isWet(size, floor));
    }

    /**
     * Stops an entity and lets it fall. If its terrain is not resident, the entity only stops, and the result is false.
     */
    boolean bringToRest(Entity entity) {
        var here = entities.positionOf(entity);
        boolean resident = terrain.requestLoad(entity.size().cellsAt(here));
        boolean stays = !resident || (collision.fits(entity.size(), here) && (here.y() >= 0 || flies(entity)));
        var free = stays ? here : nearestFreePosition(entity.size(), here);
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

    private Position nearestFreePosition(BodySize size, Position buried) {
        long lastRead = collision.reads() + Collision.MAX_READS_AT_ONCE;
        var best = collision.lowestFitAbove(size, buried);
        var grid = new NavGrid(collision, size);
        var center = grid.center(grid.nearest(new Position(buried.x(), 0, buried.z())));
        for (int dx = -ASIDE_BLOCKS; dx <= ASIDE_BLOCKS; dx++) {
            for (int dz = -ASIDE_BLOCKS; dz <= ASIDE_BLOCKS; dz++) {
                var aside = center.plus(dx * Position.BLOCK, buried.y(), dz * Position.BLOCK);
                if (collision.reads() <= lastRead && terrain.isResident(size.cellsAt(aside))) {
                    var room = collision.lowestFitAbove(size, aside);
                    best = room.distanceSquared(buried) < best.distanceSquared(buried) ? room : best;
                }
            }
        }
        return best;
    }
}
