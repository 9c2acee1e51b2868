package dev.teem.content.mesh;

import dev.teem.content.Block;
import dev.teem.content.Fingerprint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The triangles of a level in world coordinates, each with the block that its surface counts as. A triangle's corners
 * run counterclockwise when it is seen from the front, and no triangle has an area of zero.
 *
 * <p>A mesh is immutable, so any thread may read it. Creating one builds its bounding-volume tree, which takes too long
 * for the tick thread. Use a {@link TriangleCursor} to search it.
 */
public final class TriangleMesh {
    /** How far from the origin a vertex may lie. A float is still exact to 1/256 of a block there. */
    public static final int MAX_COORDINATE = 32_768;

    /** The most blocks that one mesh may use. */
    public static final int MAX_BLOCKS = 256;

    /** What {@link #intersect} returns for a segment that misses the triangle. */
    public static final double MISS = Double.POSITIVE_INFINITY;

    /** Widens each triangle by this share of its size, so that rounding lets no ray pass between two neighbors. */
    private static final double EDGE_TOLERANCE = 1e-9;

    private final float[] vertices;
    private final int[] indices;
    private final byte[] blockIndices;
    private final List<Block> palette;
    private final Bounds bounds;
    private final String hash;
    private final TriangleTree tree;
    private final int degenerateCount;

    /** Takes ownership of the arrays. The hash is the one that {@link #hashOf} gives for them. */
    TriangleMesh(
            float[] vertices,
            int[] indices,
            byte[] blockIndices,
            List<Block> palette,
            String hash,
            int degenerateCount) {
        this.degenerateCount = degenerateCount;
        this.vertices = vertices;
        this.indices = indices;
        this.blockIndices = blockIndices;
        this.palette = List.copyOf(palette);
        this.bounds = Bounds.of(vertices);
        this.hash = hash;
        this.tree = new TriangleTreeBuilder(vertices, indices).build();
    }

    static String hashOf(float[] vertices, int[] indices, byte[] blockIndices, List<Block> palette) {
        var print = new Fingerprint().add(vertices).add(indices).add(blockIndices);
        for (Block block : palette) {
            print.add(block.name());
            for (boolean property : List.of(
                    block.solid(),
                    block.opaque(),
                    block.liquid(),
                    block.climbable(),
                    block.swimmable(),
                    block.walkable())) {
                print.add(property ? 1 : 0);
            }
        }
        return print.finish();
    }

    public int triangleCount() {
        return blockIndices.length;
    }

    /** Returns how many more triangles the level had, which were left out because they have no area. */
    public int degenerateCount() {
        return degenerateCount;
    }

    /** Returns the vertex at corner 0, 1 or 2 of a triangle. */
    public int vertex(int triangle, int corner) {
        return indices[3 * triangle + corner];
    }

    public float x(int vertex) {
        return vertices[3 * vertex];
    }

    public float y(int vertex) {
        return vertices[3 * vertex + 1];
    }

    public float z(int vertex) {
        return vertices[3 * vertex + 2];
    }

    public Block block(int triangle) {
        return palette.get(blockIndex(triangle));
    }

    /** Returns the position of a triangle's block in {@link #palette}. */
    public int blockIndex(int triangle) {
        return blockIndices[triangle] & 0xFF;
    }

    /** Returns the blocks that the triangles use. */
    public List<Block> palette() {
        return palette;
    }

    public Bounds bounds() {
        return bounds;
    }

    /**
     * Returns 32 hex digits that identify the triangles, their blocks' names, and those blocks' properties except for
     * color and light. The hash is the same in every run and on every JDK.
     */
    public String hash() {
        return hash;
    }

    /** Returns the memory that the mesh and its tree take. */
    public long bytes() {
        return 4L * vertices.length + 4L * indices.length + blockIndices.length + tree.bytes();
    }

    /** Returns a new cursor, which one thread may use for any number of searches. */
    public TriangleCursor cursor() {
        return new TriangleCursor(tree);
    }

    /** Returns the y of a triangle's unit normal: 1 for a level floor, 0 for a wall and -1 for a ceiling. */
    public double normalY(int triangle) {
        return cross(triangle, 1) / (2 * area(triangle));
    }

    public double area(int triangle) {
        double x = cross(triangle, 0);
        double y = cross(triangle, 1);
        double z = cross(triangle, 2);
        return Math.sqrt(x * x + y * y + z * z) / 2;
    }

    /** Returns one component of the cross product of a triangle's edges, where axis 0 is x, 1 is y and 2 is z. */
    public double cross(int triangle, int axis) {
        return cross(vertices, vertex(triangle, 0), vertex(triangle, 1), vertex(triangle, 2), axis);
    }

    static double cross(float[] vertices, int a, int b, int c, int axis) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        double originU = vertices[3 * a + u];
        double originV = vertices[3 * a + v];
        return (vertices[3 * b + u] - originU) * (vertices[3 * c + v] - originV)
                - (vertices[3 * b + v] - originV) * (vertices[3 * c + u] - originU);
    }

    /**
     * Returns the fraction of a segment, from 0 to 1, at which it meets either side of a triangle. Returns
     * {@link #MISS} if it misses the triangle or lies in its plane.
     */
    public double intersect(
            int triangle, double fromX, double fromY, double fromZ, double toX, double toY, double toZ) {
        int a = vertex(triangle, 0);
        int b = vertex(triangle, 1);
        int c = vertex(triangle, 2);
        double ax = x(a);
        double ay = y(a);
        double az = z(a);
        double abX = x(b) - ax;
        double abY = y(b) - ay;
        double abZ = z(b) - az;
        double acX = x(c) - ax;
        double acY = y(c) - ay;
        double acZ = z(c) - az;
        double dx = toX - fromX;
        double dy = toY - fromY;
        double dz = toZ - fromZ;

        // The Moller-Trumbore test: solve for the fraction and the barycentric coordinates u and v.
        double px = dy * acZ - dz * acY;
        double py = dz * acX - dx * acZ;
        double pz = dx * acY - dy * acX;
        double determinant = abX * px + abY * py + abZ * pz;
        if (determinant == 0) {
            return MISS;
        }
        double sx = fromX - ax;
        double sy = fromY - ay;
        double sz = fromZ - az;
        double u = (sx * px + sy * py + sz * pz) / determinant;
        if (u < -EDGE_TOLERANCE || u > 1 + EDGE_TOLERANCE) {
            return MISS;
        }
        double qx = sy * abZ - sz * abY;
        double qy = sz * abX - sx * abZ;
        double qz = sx * abY - sy * abX;
        double v = (dx * qx + dy * qy + dz * qz) / determinant;
        if (v < -EDGE_TOLERANCE || u + v > 1 + EDGE_TOLERANCE) {
            return MISS;
        }
        double fraction = (acX * qx + acY * qy + acZ * qz) / determinant;
        return fraction >= 0 && fraction <= 1 ? fraction : MISS;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TriangleMesh mesh && hash.equals(mesh.hash) && palette.equals(mesh.palette);
    }

    @Override
    public int hashCode() {
        return hash.hashCode();
    }

    @Override
    public String toString() {
        return "TriangleMesh[" + triangleCount() + " triangles, " + hash + "]";
    }
}
