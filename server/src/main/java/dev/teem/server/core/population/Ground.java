package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Dice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Yields the candidate spawn cells of an area in a seeded random order. Cells come one stack at a time. A stack is the
 * vertical run of cells at one x and z.
 */
sealed interface Ground {
    /** How many stacks there are before the order repeats. */
    long size();

    Box next();

    /** Returns the part of a stack remembered from an earlier turn that is worth retrying in this area, or null. */
    @Nullable
    Box clip(Box stack);

    /** Returns a sampler for the part of this area near a herd's first member, in which to place the other members. */
    Ground around(Cell leader, int blocks, Dice dice);

    /** Samples every stack of a box. */
    final class Area implements Ground {
        private final Box box;
        private final Shuffle order;

        Area(Box box, Dice dice) {
            this.box = box;
            this.order = new Shuffle((long) box.sizeX() * box.sizeZ(), dice.nextLong());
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
        public Ground around(Cell leader, int blocks, Dice dice) {
            return new Area(requireNonNull(box.intersection(Boxes.around(leader, blocks))), dice);
        }
    }

    /** Samples a spawner's listed points. Each point holds one creature. */
    final class Listed implements Ground {
        /** Listed cells are sparse, so a herd may spread wider over them. */
        private static final int HERD_BLOCKS = 16;

        private final List<Cell> cells;
        private final Shuffle order;

        Listed(List<Cell> cells, Dice dice) {
            this.cells = cells;
            this.order = new Shuffle(Math.max(1, cells.size()), dice.nextLong());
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
        public Ground around(Cell leader, int blocks, Dice dice) {
            var near = Boxes.around(leader, Math.max(blocks, HERD_BLOCKS));
            return new Listed(cells.stream().filter(near::contains).toList(), dice);
        }
    }
}
