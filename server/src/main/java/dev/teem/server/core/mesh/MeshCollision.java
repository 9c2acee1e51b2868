package dev.teem.server.core.mesh;

import static dev.teem.content.mesh.TriangleCursor.END;
import static dev.teem.server.core.base.Position.blocks;
import static dev.teem.server.core.mesh.MeshLevel.SOLID;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.mesh.FloorFinder.Surface;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests bodies against a level's triangles. Walkers stand on the surface under their middle. {@link ClearanceChecker} decides
 * where a body has room, {@link FloorFinder} what it rests on, and {@link MeshMoveValidator} which moves of a player are possible.
 */
public final class MeshCollision implements Collision {
    /** A search for a place, or for the way that a move took, gives up after this many reads. */
    static final int MAX_READS_AT_ONCE = 1 << 17;

    /** How far above or below a point {@link #alignToFloor} looks. */
    private static final double ALIGN_BLOCKS = 1.25;

    /** A displaced body with a floor at most this far below it, as in a jump, is put on that floor. */
    private static final double SHORT_DROP_BLOCKS = 4;

    /** A body whose feet are deeper than this in a floor is displaced. */
    private static final double MAX_SINK_BLOCKS = 0.05;

    private final MeshLevel level;
    private final WorkMeter work;
    private final TriangleQueries triangles;
    private final FloorFinder floors;
    private final ClearanceChecker clearance;
    private final MeshMoveValidator playerMoves;
    private final PlaceFinder places;

    public MeshCollision(MeshLevel level, WorkMeter work) {
        this.level = level;
        this.work = work;
        triangles = new TriangleQueries(level, work);
        floors = new FloorFinder(level, triangles);
        clearance = new ClearanceChecker(level, triangles, floors);
        playerMoves = new MeshMoveValidator(level, triangles, floors, work);
        places = new PlaceFinder(level, floors, work);
    }

    @Override
    public boolean fits(BodySize size, Position feet) {
        return clearance.fits(size, feet);
    }

    @Override
    public boolean canStand(BodySize size, Position feet) {
        return level.isInBounds(feet)
                && isOnFloor(size, feet)
                && floors.liquidAbove(feet) == null
                && clearance.hasRoom(size, feet);
    }

    private boolean isOnFloor(BodySize size, Position feet) {
        var ground = groundAtFeet(size, feet);
        return ground != null && ground.isLevel();
    }

    private @Nullable Surface groundAtFeet(BodySize size, Position feet) {
        var ground = floors.groundOf(size, feet);
        return ground != null && Math.abs(blocks(ground.y() - feet.y())) <= FloorFinder.TOLERANCE_BLOCKS
                ? ground
                : null;
    }

    @Override
    public boolean isSupported(BodySize size, Position feet) {
        return playerMoves.isSupported(size, feet);
    }

    @Override
    public boolean canMove(BodySize size, Position from, Position to) {
        return playerMoves.canMove(size, from, to);
    }

    @Override
    public double slideBlocks(BodySize size, Position from, Position to) {
        return playerMoves.slideBlocks(size, from, to);
    }

    @Override
    public double climbBlocks(Position from, Position to) {
        return playerMoves.climbBlocks(from, to);
    }

    @Override
    public int bottomY() {
        return Math.min(0, level.bounds().min().y() * Position.BLOCK);
    }

    @Override
    public Position alignToFloor(Position point) {
        double y = blocks(point.y());
        // Of two floors that are less than a block apart, the lower one is covered by the upper.
        var near = floors.floorsAt(point.x(), point.z(), y + ALIGN_BLOCKS, y - ALIGN_BLOCKS);
        return near.isEmpty() ? point : near.get(0);
    }

    @Override
    public Position fallDestination(BodySize size, Position feet) {
        var ground = floors.groundOf(size, feet);
        return withY(feet, ground == null ? Math.min(feet.y(), VOID_Y) : ground.y());
    }

    @Override
    public Position lowestFitAbove(BodySize size, Position feet) {
        if (fits(size, feet)) {
            return feet;
        }
        long lastRead = work.reads() + MAX_READS_AT_ONCE;
        var start = Vector.of(feet);
        for (var hit : triangles.allHits(SOLID, start, new Vector(start.x(), level.top(), start.z()))) {
            var place = withY(feet, Position.unitsAbove(hit.at().y()));
            if (work.reads() <= lastRead && fits(size, place)) {
                return place;
            }
        }
        return withY(feet, Position.units(level.top()));
    }

    /** Many levels are only a skin of ground, so a body under that skin with nothing below it is buried too. */
    @Override
    public boolean isBuried(Body body, Position feet) {
        if (!fits(body.size(), feet)) {
            return true;
        } else if (body.flies()) {
            return false;
        }
        var ground = floors.groundOf(body.size(), feet);
        return ground == null ? floors.isUnderSkin(feet) : blocks(ground.y() - feet.y()) > FloorFinder.TOLERANCE_BLOCKS;
    }

    @Override
    public Position nearestFreePosition(BodySize size, Position buried) {
        var floor = places.nearestAnywhere(
                new Body(size, MoveMode.WALK),
                buried,
                clearance.skippingEnclosed(
                        size, buried, place -> isOnFloor(size, place) && clearance.hasRoom(size, place)));
        return floor != null ? floor : lowestFitAbove(size, buried);
    }

    @Override
    public boolean isDisplaced(Body body, Position feet) {
        if (feet.y() <= VOID_Y) {
            return false;
        }
        var rest = restingPlace(body, feet);
        double drop = blocks(feet.y() - rest.y());
        // A player on the edge of a ledge, on a ladder or in water is held, although a creature would fall.
        boolean held = drop <= FloorFinder.TOLERANCE_BLOCKS || (rest.y() > VOID_Y && isSupported(body.size(), feet));
        return drop < -MAX_SINK_BLOCKS || !held || !level.isInBounds(feet) || !clearance.hasRoom(body.size(), feet);
    }

    @Override
    public Position relocate(Body body, Position feet) {
        var rest = restingPlace(body, feet);
        if (rest.isWithin(SHORT_DROP_BLOCKS, feet) && canOccupy(body, rest)) {
            return rest;
        }
        var place = places.nearestAnywhere(
                body, feet, clearance.skippingEnclosed(body.size(), feet, candidate -> canOccupy(body, candidate)));
        return place != null ? place : nearestFreePosition(body.size(), feet);
    }

    @Override
    public @Nullable Position nearestPlace(Body body, Cell cell, int radius) {
        return places.nearestWithin(radius, body, Position.floorOf(cell), place -> canOccupy(body, place));
    }

    /** Returns the floors at an x and z in position units that lie within the playable bounds, highest first. */
    public List<Position> floorsAt(int x, int z) {
        return floors.floorsAt(x, z);
    }

    /** Returns the block of the first solid surface under a pair of feet, or air if there is none. */
    public Block groundUnder(Position feet) {
        var ground = floors.groundOf(BodySize.DROP, feet);
        return ground == null ? Block.AIR : ground.block();
    }

    /** Returns the point of a liquid's surface straight above a point that is in the liquid, or null. */
    public @Nullable Position liquidSurfaceAbove(Position point) {
        var liquid = floors.liquidAbove(point);
        return liquid == null ? null : withY(point, liquid.y());
    }

    /** Returns whether a body's whole box can move along a line without overlapping a solid triangle. */
    public boolean isClear(BodySize size, Position from, Position to) {
        return !triangles.overlapsAny(
                SOLID, SweptBox.between(from, to, blocks(size.halfWidth()), 0, blocks(size.height())));
    }

    @Override
    public boolean canOccupy(Body body, Position feet) {
        var size = body.size();
        return level.isInBounds(feet)
                && ((body.walks() && isOnFloor(size, feet)) || (isHeld(body, feet) && isClear(size, feet, feet)))
                && !isInHazard(body, feet)
                && clearance.hasRoom(size, feet);
    }

    /** Returns whether a body needs no floor at a position, because it flies or swims there. No creature climbs on a mesh. */
    private boolean isHeld(Body body, Position feet) {
        if (body.flies()) {
            return true;
        }
        var liquid = body.mode() == MoveMode.WALK ? null : floors.liquidAbove(feet);
        return liquid != null && liquid.block().swimmable() && (body.walks() || isSubmerged(body.size(), feet, liquid));
    }

    private static boolean isSubmerged(BodySize size, Position feet, Surface liquid) {
        return feet.y() + size.height() <= liquid.y();
    }

    @Override
    public Position restingPlace(Body body, Position feet) {
        if (isHeld(body, feet)) {
            var sunkInto = floors.surfaceSunkInto(body.size(), feet);
            return sunkInto == null ? feet : withY(feet, sunkInto.y());
        }
        var floor = fallDestination(body.size(), feet);
        var liquid = body.mode() == MoveMode.WALK ? null : floors.liquidAbove(floor);
        if (liquid == null || !liquid.block().swimmable()) {
            return floor;
        }
        return withY(
                feet,
                Math.max(floor.y(), Math.min(feet.y(), liquid.y() - body.size().height())));
    }

    @Override
    public boolean isInHazard(Body body, Position feet) {
        var size = body.size();
        var liquid = floors.liquidAbove(feet);
        if (liquid == null ? body.mode() == MoveMode.SWIM : isHazard(liquid, body, feet)) {
            return true;
        }
        if (!body.avoid().isEmpty()) {
            var box = SweptBox.at(feet, blocks(size.halfWidth()), 0, blocks(size.height()));
            if (triangles.findOverlap(box, triangle -> isAvoidedVolume(body, triangle)) != END) {
                return true;
            }
        }
        var ground = body.walks() ? groundAtFeet(size, feet) : null;
        return ground != null && (!ground.block().walkable() || avoids(body, ground.block()));
    }

    private static boolean isHazard(Surface liquid, Body body, Position feet) {
        if (!liquid.block().swimmable() || avoids(body, liquid.block())) {
            return true;
        }
        return switch (body.mode()) {
            case WALK -> feet.y() + body.size().height() < liquid.y();
            case SWIM -> !isSubmerged(body.size(), feet, liquid);
            case FLY -> true;
            case AMPHIBIOUS -> false;
        };
    }

    /** Returns whether a triangle is something that a body could pass through, but avoids. */
    private boolean isAvoidedVolume(Body body, int triangle) {
        return !level.is(triangle, SOLID) && avoids(body, level.triangles().block(triangle));
    }

    private static boolean avoids(Body body, Block block) {
        return body.avoid().contains(block.name());
    }

    private static Position withY(Position point, int y) {
        return new Position(point.x(), y, point.z());
    }
}
