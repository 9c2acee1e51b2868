package dev.teem.server.core.population.search;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.SeededRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Yields the candidate spawn cells of an area in a seeded random order. Cells come one stack at a time. A stack is the
 * vertical run of cells at one x and z.
 */
public sealed interface SpawnCellSampler {
    /** How many stacks there are before the order repeats. */
    long size();

    Box next();

    /** Returns the part of a stack remembered from an earlier turn that is worth retrying in this area, or null. */
    @Nullable
    Box clip(Box stack);

    /** Returns a sampler for the part of this area near a herd's first member, in which to place the other members. */
    SpawnCellSampler around(Cell leader, int blocks, SeededRandom random);

    /** Samples every stack of a box. */
    final class Area implements SpawnCellSampler {
        private final Box box;
        private final RandomPermutation order;

        public Area(Box box, SeededRandom random) {
            this.box = box;
            this.order = new RandomPermutation((long) box.sizeX() * box.sizeZ(), random.nextLong());
        }

        Box box() {
            return box;
        }

        @Override
        public long size() {
            return (long) box.sizeX() * box.sizeZ();
        }

        @Override
        public Box next() {
            long index = order.next();
            int x = box.min().x() + (int) (index % box.sizeX());
            int z = box.min().z() + (int) (index / box.sizeX());
            return new Box(new Cell(x, box.min().y(), z), new Cell(x, box.max().y(), z));
        }

        @Override
        public @Nullable Box clip(Box stack) {
            return box.intersection(stack);
        }

        @Override
        public SpawnCellSampler around(Cell leader, int blocks, SeededRandom random) {
            return new Area(requireNonNull(box.intersection(Boxes.around(leader, blocks))), random);
        }
    }

    /** Samples a spawner's listed points. Each point holds one creature. */
    final class ListedPoints implements SpawnCellSampler {
        /** Listed cells are sparse, so a herd may spread wider over them. */
        private static final int HERD_BLOCKS = 16;

        private final List<Cell> cells;
        private final RandomPermutation order;

        public ListedPoints(List<Cell> cells, SeededRandom random) {
            this.cells = cells;
            this.order = new RandomPermutation(Math.max(1, cells.size()), random.nextLong());
        }

        @Override
        public long size() {
            return cells.size();
        }

        @Override
        public Box next() {
            var cell = cells.get((int) order.next());
            return new Box(cell, cell);
        }

        /**
         * Always returns null: a remembered stack can only come from the shape that the spawner had before a content
         * reload.
         */
        @Override
        public @Nullable Box clip(Box stack) {
            return null;
        }

        @Override
        public SpawnCellSampler around(Cell leader, int blocks, SeededRandom random) {
            var near = Boxes.around(leader, Math.max(blocks, HERD_BLOCKS));
            return new ListedPoints(cells.stream().filter(near::contains).toList(), random);
        }
    }
}
