package dev.teem.content.section;

import dev.teem.content.Box;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Model;
import dev.teem.content.format.ParsedFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rejects terrain definitions with too many fills, models or biome boxes. That bounds the server's work for each column
 * that it generates and for each biome look-up.
 */
final class TerrainLimits {
    private static final int MAX_FILLS_AND_MODELS = 100_000;
    private static final int MAX_BIOME_BOXES = 4096;
    private static final int COLUMN_SIDE = 16;

    /** The cells of 128 boxes that each fill a whole column. */
    private static final long MAX_CELLS_PER_COLUMN = 128L * COLUMN_SIDE * COLUMN_SIDE * (TerrainDefinition.MAX_Y + 1);

    /**
     * The point where a sweep along x enters a box, with positive {@code cells}, or leaves it, with negative.
     * Coordinates count columns, not blocks.
     */
    private record Edge(int x, int fromZ, int untilZ, long cells) {}

    private TerrainLimits() {}

    static void check(TerrainDefinition terrain, ParsedFields fields) {
        if (terrain.biomes().size() > MAX_BIOME_BOXES) {
            fields.addError("'biomes' has more than the limit of " + MAX_BIOME_BOXES + " boxes");
        }
        List<Box> boxes = Stream.concat(
                        terrain.fills().stream().map(Fill::box),
                        terrain.models().stream().map(Model::box))
                .toList();
        if (boxes.size() > MAX_FILLS_AND_MODELS) {
            fields.addError(
                    "there are more than the limit of " + MAX_FILLS_AND_MODELS + " fills and models in one space");
        } else if (cellsInBusiestColumn(boxes) > MAX_CELLS_PER_COLUMN) {
            fields.addError("overlapping fills and models write more than the limit of " + MAX_CELLS_PER_COLUMN
                    + " cells into one column of 16 x 16 blocks; remove those that later ones cover");
        }
    }

    /**
     * Returns an upper bound on the cells that the boxes write into any one column. In every column that it touches, a
     * box counts as the most cells that it could have in one column.
     */
    private static long cellsInBusiestColumn(List<Box> boxes) {
        var edges = new ArrayList<Edge>();
        for (Box box : boxes) {
            long cells = (long) Math.min(box.sizeX(), COLUMN_SIDE) * Math.min(box.sizeZ(), COLUMN_SIDE) * box.sizeY();
            int fromZ = columnOf(box.min().z());
            int untilZ = columnOf(box.max().z()) + 1;
            edges.add(new Edge(columnOf(box.min().x()), fromZ, untilZ, cells));
            edges.add(new Edge(columnOf(box.max().x()) + 1, fromZ, untilZ, -cells));
        }
        edges.sort(Comparator.comparingInt(Edge::x).thenComparingLong(Edge::cells));
        int[] zs = edges.stream()
                .flatMapToInt(edge -> IntStream.of(edge.fromZ(), edge.untilZ()))
                .distinct()
                .sorted()
                .toArray();
        var steps = new PrefixSums(zs.length);
        long busiest = 0;
        for (Edge edge : edges) {
            steps.add(Arrays.binarySearch(zs, edge.fromZ()), edge.cells());
            steps.add(Arrays.binarySearch(zs, edge.untilZ()), -edge.cells());
            busiest = Math.max(busiest, steps.largest());
        }
        return busiest;
    }

    private static int columnOf(int coordinate) {
        return Math.floorDiv(coordinate, COLUMN_SIDE);
    }

    /** A segment tree that gives the largest prefix sum of an array, and takes a change in logarithmic time. */
    private static final class PrefixSums {
        private final int leaves;
        private final long[] sums;
        private final long[] largestPrefixes;

        PrefixSums(int length) {
            leaves = 2 * Integer.highestOneBit(length + 1);
            sums = new long[2 * leaves];
            largestPrefixes = new long[2 * leaves];
        }

        void add(int index, long amount) {
            int leaf = leaves + index;
            sums[leaf] += amount;
            largestPrefixes[leaf] = sums[leaf];
            for (int node = leaf / 2; node > 0; node /= 2) {
                int left = 2 * node;
                sums[node] = sums[left] + sums[left + 1];
                largestPrefixes[node] = Math.max(largestPrefixes[left], sums[left] + largestPrefixes[left + 1]);
            }
        }

        long largest() {
            return largestPrefixes[1];
        }
    }
}
