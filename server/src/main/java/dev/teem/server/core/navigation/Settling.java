package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.terrain.Terrain;

/** Brings entities to rest: moves them out of solid blocks and lets them fall to a floor. */
final class Settling {
    /** The farthest that a buried body is moved sideways, in blocks, when that is nearer than moving straight up. */
    private static final int ASIDE_BLOCKS = 2;

    private final Clock clock;
    private final Terrain terrain;
    private final Footing footing;
    private final Entities entities;

    Settling(Clock clock, Terrain terrain, Footing footing, Entities entities) {
        this.clock = clock;
        this.terrain = terrain;
        this.footing = footing;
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
        return clock.now() + Math.min(clock.seconds(0.5), 1 + (clock.now() - sinceTick) / 8);
    }

    /**
     * Returns whether a walk can start from a creature's current position. Being in the middle of a step is allowed.
     */
    boolean canSetOut(Entity creature) {
        var here = entities.positionOf(creature);
        var size = creature.size();
        if (!terrain.need(size.cellsAt(here)) || !footing.fits(size, here)) {
            return false;
        }
        if (flies(creature)) {
            return true;
        }
        var floor = footing.landing(size, here);
        long drop = (long) here.y() - floor.y();
        return drop == 0 || (drop > 0 && drop <= Tread.MAX_DROP * Position.BLOCK && !footing.isWet(size, floor));
    }

    /**
     * Stops an entity and lets it fall. If its terrain is not resident, the entity only stops, and the result is false.
     */
    boolean bringToRest(Entity entity) {
        var here = entities.positionOf(entity);
        boolean resident = terrain.need(entity.size().cellsAt(here));
        boolean stays = !resident || (footing.fits(entity.size(), here) && (here.y() >= 0 || flies(entity)));
        var free = stays ? here : nearestRoom(entity.size(), here);
        var rest = !resident || flies(entity) ? free : footing.landing(entity.size(), free);
        if (!free.equals(here) || !rest.equals(here) || entity.arrivalTick() > clock.now()) {
            entities.move(entity, Pace.falling(entity, free, rest, clock));
        }
        return resident;
    }

    /** Stops an entity where it is, without reading the terrain. */
    void freeze(Entity entity) {
        if (entity.arrivalTick() > clock.now()) {
            var here = entities.positionOf(entity);
            entities.move(entity, Pace.falling(entity, here, here, clock));
        }
    }

    private Position nearestRoom(Size size, Position buried) {
        long lastRead = footing.reads() + Footing.MAX_READS_AT_ONCE;
        var best = footing.roomAbove(size, buried);
        var grid = new Grid(footing, size);
        var center = grid.center(grid.nearest(new Position(buried.x(), 0, buried.z())));
        for (int dx = -ASIDE_BLOCKS; dx <= ASIDE_BLOCKS; dx++) {
            for (int dz = -ASIDE_BLOCKS; dz <= ASIDE_BLOCKS; dz++) {
                var aside = center.plus(dx * Position.BLOCK, buried.y(), dz * Position.BLOCK);
                if (footing.reads() <= lastRead && terrain.isResident(size.cellsAt(aside))) {
                    var room = footing.roomAbove(size, aside);
                    best = room.distanceSquared(buried) < best.distanceSquared(buried) ? room : best;
                }
            }
        }
        return best;
    }
}
