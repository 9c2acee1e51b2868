package dev.teem.server.core.reservation;

import dev.teem.content.Cell;
import java.util.Comparator;

/** The part of a target that a claim reserves. Parts sort in the order whole, slots, jobs, cells. */
public sealed interface Part extends Comparable<Part> {
    /** The whole target. It can have as many holders as the target's capacity, while any other part can have one. */
    record Whole() implements Part {
        @Override
        public String toString() {
            return "whole";
        }
    }

    /** A numbered place, such as a bed. The number is unsigned, as on the wire. */
    record Slot(int slot) implements Part {
        @Override
        public String toString() {
            return "slot " + Integer.toUnsignedString(slot);
        }
    }

    /** A named piece of work. */
    record Job(String job) implements Part {
        @Override
        public String toString() {
            return "job " + job;
        }
    }

    /** A cell of the holder's space. */
    record Spot(Cell cell) implements Part {
        private static final Comparator<Cell> ORDER =
                Comparator.comparingInt(Cell::x).thenComparingInt(Cell::y).thenComparingInt(Cell::z);

        @Override
        public String toString() {
            return "cell " + cell;
        }
    }

    @Override
    default int compareTo(Part other) {
        if (this instanceof Slot mine && other instanceof Slot theirs) {
            return Integer.compareUnsigned(mine.slot(), theirs.slot());
        }
        if (this instanceof Job mine && other instanceof Job theirs) {
            return mine.job().compareTo(theirs.job());
        }
        if (this instanceof Spot mine && other instanceof Spot theirs) {
            return Spot.ORDER.compare(mine.cell(), theirs.cell());
        }
        return Integer.compare(rank(this), rank(other));
    }

    private static int rank(Part part) {
        if (part instanceof Whole) {
            return 0;
        }
        if (part instanceof Slot) {
            return 1;
        }
        return part instanceof Job ? 2 : 3;
    }
}
