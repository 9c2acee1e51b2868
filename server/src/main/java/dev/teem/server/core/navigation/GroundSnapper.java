package dev.teem.server.core.navigation;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.Pathfinder;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.stream.Stream;

/** Brings entities to rest: moves them out of solid blocks and lets them fall until something holds them. */
final class GroundSnapper {
    /** A swimmer out of water is put in water within this many blocks. With none so near, it falls and lies still. */
    private static final int WATER_RADIUS_BLOCKS = 4;

    private final Clock clock;
    private final TerrainLoader terrain;
    private final Collision collision;
    private final Pathfinder pathfinder;
    private final EntityStore entities;

    /** The entities whose level may have been replaced under them, until they are next brought to rest. */
    private final LongSet mayBeDisplaced = new LongOpenHashSet(0);

    GroundSnapper(Clock clock, TerrainQueries queries, EntityStore entities) {
        this.clock = clock;
        this.terrain = queries.loader();
        this.collision = queries.collision();
        this.pathfinder = queries.pathfinder();
        this.entities = entities;
    }

    /** Returns an entity's size and its current way of moving. A corpse or a drop only falls, as a walker does. */
    static Body bodyOf(Entity entity) {
        if (!entity.isCreature() || !entity.isAlive()) {
            return new Body(entity.size(), MoveMode.WALK);
        }
        var body = Body.of(entity.archetype());
        if (entity.stats().fly()) {
            return body.withMode(MoveMode.FLY);
        }
        boolean groundedByHost =
                body.flies() && Boolean.FALSE.equals(entity.overrides().fly());
        return groundedByHost ? body.withMode(MoveMode.WALK) : body;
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
        return (mayBeDisplaced.isEmpty() || !mayBeDisplaced.contains(creature.id()))
                && terrain.requestLoad(size.cellsAt(here))
                && collision.fits(size, here)
                && pathfinder.canStartAt(bodyOf(creature), here);
    }

    /**
     * Stops an entity and lets it fall. If its terrain is not resident, the entity only stops, and the result is false.
     */
    boolean bringToRest(Entity entity) {
        if (!mayBeDisplaced.isEmpty() && mayBeDisplaced.remove(entity.id()) && isDisplaced(entity)) {
            var place = collision.relocate(bodyOf(entity), entities.positionOf(entity));
            entities.move(entity, PathTiming.falling(entity, place, place, clock));
        }
        var here = entities.positionOf(entity);
        boolean resident = terrain.requestLoad(entity.size().cellsAt(here));
        var body = bodyOf(entity);
        var free = resident ? freePosition(body, here) : here;
        var rest = resident ? collision.restingPlace(body, free) : here;
        if (!free.equals(here) || !rest.equals(here) || entity.arrivalTick() > clock.now()) {
            entities.move(entity, PathTiming.falling(entity, free, rest, clock));
        }
        return resident;
    }

    boolean isDisplaced(Entity entity) {
        return collision.isDisplaced(bodyOf(entity), entities.positionOf(entity));
    }

    /** Makes the next {@link #bringToRest} move a displaced entity to the nearest floor, rather than let it fall. */
    void markMayBeDisplaced(Entity entity) {
        mayBeDisplaced.add(entity.id());
    }

    void forget(Entity entity) {
        if (!mayBeDisplaced.isEmpty()) {
            mayBeDisplaced.remove(entity.id());
        }
    }

    /** Returns the places that {@link #bringToRest} takes a body through: the given one, a free one, and the last. */
    Stream<Position> placesOnArrival(Body body, Position at) {
        if (!terrain.isResident(body.size().cellsAt(at))) {
            return Stream.of(at);
        }
        var free = freePosition(body, at);
        return Stream.of(at, free, collision.restingPlace(body, free)).distinct();
    }

    /** Terrain that is not resident counts as dry. */
    boolean wouldStrand(Entity creature, Position at) {
        var body = bodyOf(creature);
        return body.mode() == MoveMode.SWIM
                && placesOnArrival(body, at).noneMatch(place -> collision.canOccupy(body, place));
    }

    /** Returns where a body must be put at once: out of solid blocks, and for a swimmer into nearby water. */
    private Position freePosition(Body body, Position here) {
        if (here.y() <= Collision.VOID_Y) {
            return here;
        }
        if (body.mode() == MoveMode.SWIM && !collision.canOccupy(body, here)) {
            var water = collision.nearestPlace(body, here.cell(), WATER_RADIUS_BLOCKS);
            if (water != null) {
                return water;
            }
        }
        return collision.isBuried(body, here) ? collision.nearestFreePosition(body.size(), here) : here;
    }

    /** Stops an entity where it is, without reading the terrain. */
    void freeze(Entity entity) {
        if (entity.arrivalTick() > clock.now()) {
            var here = entities.positionOf(entity);
            entities.move(entity, PathTiming.falling(entity, here, here, clock));
        }
    }
}
