package dev.teem.server.core.mesh;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.mesh.TriangleCursor;
import dev.teem.content.mesh.TriangleMesh;
import dev.teem.server.core.base.Position;

/**
 * The level that one space has now, with its settings. All queries of the space read the level through this object, so
 * they follow a new export together. For the tick thread only.
 */
public final class MeshLevel {
    // The kinds of surface that a query can ask for, as bits.
    public static final int SOLID = 1;
    public static final int OPAQUE = 2;
    public static final int LIQUID = 4;
    public static final int CLIMBABLE = 8;
    public static final int GLOWING = 16;

    /** Lets a ramp of exactly the steepest slope count as a floor, although its corners are rounded to floats. */
    private static final double NORMAL_TOLERANCE = 1e-4;

    private TerrainDefinition definition;
    private TerrainDefinition.Mesh settings;
    private TriangleCursor cursor;

    /** The kinds of each block in the mesh's palette. */
    private int[] kinds;

    private int allKinds;
    private double minFloorNormalY;
    private double maxFloorGradient;

    public MeshLevel(TerrainDefinition definition) {
        replace(definition);
    }

    /** Takes a new definition, which must be of a mesh. */
    public void replace(TerrainDefinition newDefinition) {
        definition = newDefinition;
        settings = requireNonNull(newDefinition.mesh());
        cursor = settings.triangles().cursor();
        kinds = settings.triangles().palette().stream()
                .mapToInt(MeshLevel::kindsOf)
                .toArray();
        allKinds = 0;
        for (int kind : kinds) {
            allKinds |= kind;
        }
        minFloorNormalY = settings.minFloorNormalY() - NORMAL_TOLERANCE;
        maxFloorGradient = StrictMath.tan(StrictMath.toRadians(settings.slope()));
    }

    private static int kindsOf(Block block) {
        return (block.solid() ? SOLID : 0)
                | (block.opaque() ? OPAQUE : 0)
                | (block.liquid() ? LIQUID : 0)
                | (block.climbable() ? CLIMBABLE : 0)
                | (block.light() > 0 ? GLOWING : 0);
    }

    public TerrainDefinition.Mesh settings() {
        return settings;
    }

    TriangleMesh triangles() {
        return settings.triangles();
    }

    /** Returns the space's only cursor. A search must end before the next one starts. */
    TriangleCursor cursor() {
        return cursor;
    }

    /** Returns whether a triangle is of any of the given kinds. */
    boolean is(int triangle, int kind) {
        return (kinds[settings.triangles().blockIndex(triangle)] & kind) != 0;
    }

    /** Returns whether any triangle of the level is of any of the given kinds. */
    boolean has(int kind) {
        return (allKinds & kind) != 0;
    }

    boolean facesUp(int triangle) {
        return triangles().cross(triangle, 1) > 0;
    }

    /** Returns whether a triangle is level enough to walk on, from whichever side. */
    boolean isLevel(int triangle) {
        return Math.abs(triangles().normalY(triangle)) >= minFloorNormalY;
    }

    /** Returns how far the steepest walkable slope rises over one block. */
    double maxFloorGradient() {
        return maxFloorGradient;
    }

    double step() {
        return settings.step();
    }

    Box bounds() {
        return settings.bounds();
    }

    boolean isInBounds(Position point) {
        return bounds().contains(point.cellX(), point.cellY(), point.cellZ());
    }

    /** Returns a height above every triangle. */
    double top() {
        return triangles().bounds().maxY() + 1;
    }

    String biomeAt(Cell cell) {
        return definition.biomeAt(cell.x(), cell.y(), cell.z());
    }
}
