package dev.teem.server.core.population;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Dice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one lot remembers of its search. After fruitless turns it looks at fewer cells, less often. It also goes to where
 * blocks have changed and to cells that failed only for the moment, so it notices an opening within seconds.
 */
final class Prospects {
    private static final int EAGER_PROBES = 256;
    private static final int BACKED_OFF_PROBES = 32;
    private static final int EAGER_TURNS = 16;
    private static final int MOST_LEADS = 16;
    private static final int MOST_EDITS = 8;

    /** An edited box, of which so many stacks are still to be looked at. */
    private static final class Edit {
        final Ground ground;
        long left;

        Edit(Ground ground) {
            this.ground = ground;
            this.left = ground.size();
        }
    }

    private final ArrayDeque<Cell> leads = new ArrayDeque<>(1);
    private final ArrayDeque<Edit> edits = new ArrayDeque<>(1);
    private Ground.@Nullable Area whole;
    private int fruitlessTurns;

    /** A box's stacks, going on from where the last turn stopped, so that each is reached in the end. */
    Ground resume(Box box, Dice dice) {
        if (whole == null || !whole.box().equals(box)) {
            whole = new Ground.Area(box, dice);
            leads.clear();
            edits.clear();
        }
        return whole;
    }

    int probes(int wanted) {
        return isBackedOff() ? BACKED_OFF_PROBES : (int) Math.min(1 << 20, EAGER_PROBES + 8L * wanted);
    }

    boolean isBackedOff() {
        return fruitlessTurns >= EAGER_TURNS;
    }

    /** The stacks to try beside the fresh ones. A turn's ground may be only a part of the shape, or a new shape. */
    List<Box> takeLeads(Ground ground) {
        var stacks = new ArrayList<Box>();
        while (!edits.isEmpty() && stacks.size() < EAGER_PROBES) {
            var edit = edits.remove();
            stacks.add(edit.ground.next());
            if (--edit.left > 0) {
                edits.add(edit);
            }
        }
        if (fruitlessTurns > 0) {
            leads.forEach(cell -> stacks.add(new Box(cell, cell)));
        }
        return stacks.stream().map(ground::clip).filter(Objects::nonNull).toList();
    }

    void noteStandable(Cell cell) {
        if (whole != null && !leads.contains(cell) && leads.add(cell) && leads.size() > MOST_LEADS) {
            leads.remove();
        }
    }

    void noteEdit(Box cellsOfShape, Dice dice) {
        if (fruitlessTurns > 0
                && edits.add(new Edit(new Ground.Area(cellsOfShape, dice)))
                && edits.size() > MOST_EDITS) {
            edits.remove();
        }
        fruitlessTurns = Math.min(fruitlessTurns, 1);
    }

    void noteTurn(boolean fruitful) {
        fruitlessTurns = fruitful ? 0 : Math.min(EAGER_TURNS, fruitlessTurns + 1);
    }

    void startAfresh() {
        fruitlessTurns = 0;
    }
}
