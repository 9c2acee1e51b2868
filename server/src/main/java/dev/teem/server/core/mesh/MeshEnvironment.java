package dev.teem.server.core.mesh;

import static dev.teem.content.mesh.TriangleCursor.END;
import static dev.teem.server.core.mesh.MeshLevel.GLOWING;
import static dev.teem.server.core.mesh.MeshLevel.OPAQUE;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.CellEnvironment;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.terrain.Light;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Describes the cells of a mesh level for the conditions of spawn rules. A cell is judged at one point: just over the
 * floor at its middle, or at its center if it has no floor. Light from a glowing surface travels in straight lines, and
 * loses one level for each block.
 */
public final class MeshEnvironment implements CellEnvironment {
    /** A glowing triangle's nearest point, and the level that it gives a cell with nothing in the way. */
    private record LightSource(Vector at, int level) {}

    /** On a slope, the floor at a cell's middle can be above the cell although feet near its edge are in it. */
    private static final double MAX_FLOOR_HEIGHT_BLOCKS = 1.75;

    private static final double OVER_FLOOR_BLOCKS = 0.1;

    /** The cost of finding a triangle's nearest point, in reads. */
    private static final int READS_PER_SOURCE = 8;

    private final MeshLevel level;
    private final Clock clock;
    private final WorkMeter work = new WorkMeter();
    private final TriangleQueries triangles;
    private final FloorFinder floors;

    public MeshEnvironment(MeshLevel level, Clock clock) {
        this.level = level;
        this.clock = clock;
        triangles = new TriangleQueries(level, work);
        floors = new FloorFinder(level, triangles);
    }

    /** Returns the liquid at the cell's center, or else the block of a triangle in the cell or on its top face. */
    @Override
    public Block blockAt(Cell cell) {
        var bottom = Position.floorOf(cell);
        var liquid = floors.liquidAbove(bottom.plus(0, Position.BLOCK / 2, 0));
        if (liquid != null) {
            return liquid.block();
        }
        double inset = Position.blocks(1);
        int triangle = triangles.findOverlap(SweptBox.at(bottom, 0.5, inset, 1 + inset), any -> true);
        return triangle == END ? Block.AIR : level.triangles().block(triangle);
    }

    @Override
    public String biomeAt(Cell cell) {
        return level.biomeAt(cell);
    }

    @Override
    public boolean isUnderSky(Cell cell) {
        return isUnderSky(pointIn(cell));
    }

    private boolean isUnderSky(Vector point) {
        return point.y() >= level.top()
                || !triangles.crossesAny(OPAQUE, point, new Vector(point.x(), level.top(), point.z()));
    }

    private Vector pointIn(Cell cell) {
        var bottom = Position.floorOf(cell);
        var near = floors.floorsAt(bottom.x(), bottom.z(), cell.y() + MAX_FLOOR_HEIGHT_BLOCKS, cell.y() - 0.01);
        return near.isEmpty()
                ? Vector.of(bottom).plus(0, 0.5, 0)
                : Vector.of(near.get(0)).plus(0, OVER_FLOOR_BLOCKS, 0);
    }

    @Override
    public int lightAt(Cell cell) {
        var point = pointIn(cell);
        int sky = isUnderSky(point) ? (clock.isNight() ? Light.NIGHT : Light.DAY) : 0;
        if (sky == Light.DAY || !level.has(GLOWING)) {
            return sky;
        }
        long lastRead = work.reads() + MeshCollision.MAX_READS_AT_ONCE;
        for (var source : sourcesBrighterThan(sky, point, lastRead)) {
            if (work.reads() > lastRead || !triangles.crossesAny(OPAQUE, point, source.at)) {
                return source.level;
            }
        }
        return sky;
    }

    /** Returns the sources that could light a point above a level, brightest first. */
    private List<LightSource> sourcesBrighterThan(int lowest, Vector point, long lastRead) {
        var sources = new ArrayList<LightSource>();
        double reach = Light.DAY - lowest;
        var mesh = level.triangles();
        var cursor = level.cursor();
        new SweptBox(point.x(), point.y(), point.z(), reach, reach, 0, 0, 0).startSearch(cursor);
        for (int triangle; work.reads() + cursor.work() <= lastRead && (triangle = cursor.next()) != END; ) {
            if (level.is(triangle, GLOWING)) {
                work.countReads(READS_PER_SOURCE);
                var nearest = point.nearestOn(mesh, triangle);
                int light = mesh.block(triangle).light()
                        - (int) Math.round(nearest.minus(point).length());
                if (light > lowest) {
                    sources.add(new LightSource(nearest, light));
                }
            }
        }
        work.countReads(cursor.work());
        sources.sort(Comparator.comparingInt(source -> -source.level));
        return sources;
    }

    /** The triangles are always in memory, so no area beyond the cell has to be. */
    @Override
    public Box lightSourceRange(Cell cell, int lightLevel) {
        return new Box(cell, cell);
    }

    @Override
    public long lightReads() {
        return work.reads();
    }
}
