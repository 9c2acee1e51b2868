package dev.teem.server.core.mesh;

import static dev.teem.server.core.base.Position.blocks;
import static dev.teem.server.core.mesh.MeshLevel.LIQUID;
import static dev.teem.server.core.mesh.MeshLevel.SOLID;

import dev.teem.content.Block;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.mesh.TriangleQueries.Hit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the surfaces above and below a point with vertical rays: floors, the ground under a body, and liquids. */
public final class FloorFinder {
    /**
     * A horizontal place on a triangle.
     *
     * @param y the height in position units, rounded up
     * @param isLevel whether the triangle is level enough to walk on
     */
    public record Surface(int y, Block block, boolean isLevel) {}

    /** How far a walker's feet may be from the surface, since a path only approximates it. */
    public static final double TOLERANCE_BLOCKS = 0.35;

    /** A navmesh rounds heights, so its steps may be this much higher than the level's {@code step}. */
    static final double STEP_MARGIN_BLOCKS = 0.1;

    /** How far a body's middle may be beyond the edge of its floor, along each axis. */
    private static final double MAX_OVERHANG_BLOCKS = 0.2;

    /** Rays start this far above the feet, so that the surface on which they stand is below the start. */
    private static final double CLEARANCE_BLOCKS = 0.5 / Position.BLOCK;

    private final MeshLevel level;
    private final TriangleQueries triangles;

    public FloorFinder(MeshLevel level, TriangleQueries triangles) {
        this.level = level;
        this.triangles = triangles;
    }

    /**
     * Returns the solid surface that a body comes to rest on, or null if it falls into the void. That is the surface
     * under its middle, or one a little above if its feet have sunk into it. A body does not fall through a crack.
     */
    @Nullable
    public Surface groundOf(BodySize size, Position feet) {
        var sunkInto = surfaceSunkInto(size, feet);
        if (sunkInto != null) {
            return sunkInto;
        }
        var start = Vector.of(feet).plus(0, CLEARANCE_BLOCKS, 0);
        var below = firstBelow(start, blocks(Collision.VOID_Y));
        if (below != null && blocks(feet.y() - below.y) <= maxLift()) {
            return below;
        }
        double reach = Math.min(MAX_OVERHANG_BLOCKS, blocks(size.halfWidth()) / 2);
        for (int corner = 0; corner < 4; corner++) {
            var edge = start.plus(corner < 2 ? reach : -reach, TOLERANCE_BLOCKS, corner % 2 == 0 ? reach : -reach);
            var ledge = firstBelow(edge, start.y() - TOLERANCE_BLOCKS);
            if (ledge != null && ledge.isLevel) {
                return ledge;
            }
        }
        return below;
    }

    /**
     * Returns the surface within a step above the feet that a body must be lifted onto, or null. A small body under a
     * table is not lifted, because the first surface above it is a ceiling that it does not touch.
     */
    @Nullable
    public Surface surfaceSunkInto(BodySize size, Position feet) {
        var start = Vector.of(feet).plus(0, CLEARANCE_BLOCKS, 0);
        double head = start.y() + Math.max(TOLERANCE_BLOCKS, blocks(size.height()));
        Hit highest = null;
        for (var hit : triangles.allHits(SOLID, start, start.plus(0, maxLift(), 0))) {
            if (hit.at().y() >= head && !level.facesUp(hit.triangle())) {
                break;
            }
            highest = hit;
        }
        return highest == null ? null : surfaceOf(highest);
    }

    /** Returns how deep feet may have sunk into a floor and still be lifted onto it. */
    double maxLift() {
        return Math.max(TOLERANCE_BLOCKS, level.step() + STEP_MARGIN_BLOCKS);
    }

    /** Returns the first solid surface below a point and above a height, or null. */
    @Nullable
    public Surface firstBelow(Vector start, double lowestY) {
        var hit = start.y() <= lowestY
                ? null
                : triangles.firstCrossing(SOLID, start, new Vector(start.x(), lowestY, start.z()));
        return hit == null ? null : surfaceOf(hit);
    }

    /** Returns the solid, upward-facing and level surfaces between two heights, highest first. */
    public List<Position> floorsAt(int x, int z, double highestY, double lowestY) {
        var floors = new ArrayList<Position>();
        var top = new Vector(blocks(x), highestY, blocks(z));
        for (var hit : triangles.allHits(SOLID, top, new Vector(top.x(), lowestY, top.z()))) {
            var floor = new Position(x, Position.unitsAbove(hit.at().y()), z);
            boolean repeats = !floors.isEmpty() && floors.get(floors.size() - 1).equals(floor);
            if (!repeats && level.facesUp(hit.triangle()) && level.isLevel(hit.triangle())) {
                floors.add(floor);
            }
        }
        return floors;
    }

    /** Returns the floors within the playable bounds, highest first. */
    public List<Position> floorsAt(int x, int z) {
        var bounds = level.bounds();
        if (!bounds.contains(x >> 8, bounds.min().y(), z >> 8)) {
            return List.of();
        }
        return floorsAt(x, z, bounds.max().y() + 1 - blocks(1), bounds.min().y() - CLEARANCE_BLOCKS);
    }

    /**
     * Returns the surface of the liquid that a point is in, or null. A point is in a liquid if the first solid or liquid
     * triangle straight above it is liquid and faces up.
     */
    @Nullable
    public Surface liquidAbove(Position point) {
        var start = Vector.of(point).plus(0, CLEARANCE_BLOCKS, 0);
        if (!level.has(LIQUID) || start.y() >= level.top()) {
            return null;
        }
        var hit = triangles.firstCrossing(SOLID | LIQUID, start, new Vector(start.x(), level.top(), start.z()));
        return hit != null && level.is(hit.triangle(), LIQUID) && level.facesUp(hit.triangle()) ? surfaceOf(hit) : null;
    }

    /** Returns whether the first solid triangle straight above a point is the back of one that faces up. */
    boolean isUnderSkin(Position point) {
        var start = Vector.of(point);
        var hit = start.y() >= level.top()
                ? null
                : triangles.firstCrossing(SOLID, start, new Vector(start.x(), level.top(), start.z()));
        return hit != null && level.facesUp(hit.triangle());
    }

    private Surface surfaceOf(Hit hit) {
        return new Surface(
                Position.unitsAbove(hit.at().y()),
                level.triangles().block(hit.triangle()),
                level.isLevel(hit.triangle()));
    }
}
