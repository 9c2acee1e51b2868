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
 * What one spawn quota remembers between turns about its search for spawn cells. After many turns that queue nothing,
 * it tries fewer cells, less often. It also retries edited areas and cells that failed for a temporary reason, so a new
 * opening is found within seconds.
 */
final class Prospects {
    private static final int EAGER_PROBES = 256;
    private static final int BACKED_OFF_PROBES = 32;
    private static final int EAGER_TURNS = 16;
    private static final int MOST_LEADS = 16;
    private static final int MOST_EDITS = 8;

    /** An edited area, and how many of its stacks are still to be tried. */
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

    /**
     * Returns the sampler for a box. The sampler continues where the last turn stopped, so every stack is eventually
     * tried.
     */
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

    /**
     * Returns the edited and remembered stacks to try in addition to random ones. They are clipped to the sampler's
     * area, which may be only part of the spawner's shape, or a new shape.
     */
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
