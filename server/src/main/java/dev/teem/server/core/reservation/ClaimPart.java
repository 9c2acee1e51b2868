package dev.teem.server.core.reservation;

import dev.teem.content.Cell;
import java.util.Comparator;

/**
 * The part of a target that an entity reserves with a claim. Different entities may hold different parts, but a claim
 * on the whole target conflicts with another entity's claim on any part. Parts sort in the order whole, slots, jobs,
 * cells.
 */
public sealed interface ClaimPart extends Comparable<ClaimPart> {
    /** The whole target. It can have as many holders as the target's capacity, while any other part can have one. */
    record Whole() implements ClaimPart {
        @Override
        public String toString() {
            return "whole";
        }
    }

    /** A numbered place, such as a bed. The number is unsigned, as on the wire. */
    record Slot(int slot) implements ClaimPart {
        @Override
        public String toString() {
            return "slot " + Integer.toUnsignedString(slot);
        }
    }

    /** A named piece of work. */
    record Job(String job) implements ClaimPart {
        @Override
        public String toString() {
            return "job " + job;
        }
    }

    /** A cell of the holder's space. */
    record CellPart(Cell cell) implements ClaimPart {
        private static final Comparator<Cell> ORDER =
                Comparator.comparingInt(Cell::x).thenComparingInt(Cell::y).thenComparingInt(Cell::z);

        @Override
        public String toString() {
            return "cell " + cell;
        }
    }

    @Override
    default int compareTo(ClaimPart other) {
        if (this instanceof Slot mine && other instanceof Slot theirs) {
            return Integer.compareUnsigned(mine.slot(), theirs.slot());
        }
        if (this instanceof Job mine && other instanceof Job theirs) {
            return mine.job().compareTo(theirs.job());
        }
        if (this instanceof CellPart mine && other instanceof CellPart theirs) {
            return CellPart.ORDER.compare(mine.cell(), theirs.cell());
        }
        return Integer.compare(rank(this), rank(other));
    }

    private static int rank(ClaimPart part) {
        if (part instanceof Whole) {
            return 0;
        }
        if (part instanceof Slot) {
            return 1;
        }
        return part instanceof Job ? 2 : 3;
    }
}
