package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Dice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cells of a shape, dealt in a seeded random order, a stack of cells at one x and z at a time. */
sealed interface Ground {
    /** How many stacks there are before the order repeats. */
    long size();

    Box next();

    /** The part of a remembered stack that is worth another look here, or null. */
    @Nullable
    Box clip(Box stack);

    /** The part within so many blocks of a cell that is in the shape, for the rest of a herd. */
    Ground around(Cell leader, int blocks, Dice dice);

    /** Every cell of a box. */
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

    /** Listed cells, one creature each. */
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

        /** Whatever is remembered is from another shape, before a reload. */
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
