package dev.teem.server.core.population.search;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.SeededRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a spawner or a director remembers between turns (spawn attempts) about its search for spawn cells. After many
 * turns that queue nothing, it tries fewer cells, less often. It also retries edited areas and cells that failed for a
 * temporary reason, so a new opening is found within seconds. One that follows players has a state for each player. A
 * stack is the vertical run of cells at one x and z.
 */
public final class SpawnSearchState {
    private static final int EAGER_PROBES = 256;
    private static final int BACKED_OFF_PROBES = 32;
    private static final int EAGER_TURNS = 16;
    private static final int MAX_RETRY_CELLS = 16;
    private static final int MAX_EDITS = 8;

    /** An edited area, and how many of its stacks are still to be tried. */
    private static final class Edit {
        final SpawnCellSampler sampler;
        long left;

        Edit(SpawnCellSampler sampler) {
            this.sampler = sampler;
            this.left = sampler.size();
        }
    }

    private final ArrayDeque<Cell> retryCells = new ArrayDeque<>(1);
    private final ArrayDeque<Edit> edits = new ArrayDeque<>(1);
    private SpawnCellSampler.@Nullable Area shapeSampler;
    private int emptyTurns;

    /**
     * Returns the sampler for a box. The sampler continues where the last turn stopped, so every stack is eventually
     * tried.
     */
    public SpawnCellSampler samplerFor(Box box, SeededRandom random) {
        if (shapeSampler == null || !shapeSampler.box().equals(box)) {
            shapeSampler = new SpawnCellSampler.Area(box, random);
            retryCells.clear();
            edits.clear();
        }
        return shapeSampler;
    }

    /** Returns how many stacks a turn may try when it wants this many creatures. */
    public int probeLimit(int wanted) {
        return isBackedOff() ? BACKED_OFF_PROBES : (int) Math.min(1 << 20, EAGER_PROBES + 8L * wanted);
    }

    public boolean isBackedOff() {
        return emptyTurns >= EAGER_TURNS;
    }

    /**
     * Returns the edited and remembered stacks to try in addition to random ones. They are clipped to the sampler's
     * area, which may be only part of the spawner's shape, or a new shape.
     */
    public List<Box> takeRetryStacks(SpawnCellSampler sampler) {
        var stacks = new ArrayList<Box>();
        while (!edits.isEmpty() && stacks.size() < EAGER_PROBES) {
            var edit = edits.remove();
            stacks.add(edit.sampler.next());
            if (--edit.left > 0) {
                edits.add(edit);
            }
        }
        if (emptyTurns > 0) {
            retryCells.forEach(cell -> stacks.add(new Box(cell, cell)));
        }
        return stacks.stream().map(sampler::clip).filter(Objects::nonNull).toList();
    }

    public void rememberRetryCell(Cell cell) {
        if (shapeSampler != null
                && !retryCells.contains(cell)
                && retryCells.add(cell)
                && retryCells.size() > MAX_RETRY_CELLS) {
            retryCells.remove();
        }
    }

    /** Ends the back-off after a terrain edit. If the last turn queued nothing, the edited cells will be tried. */
    public void onEdit(Box editedCells, SeededRandom random) {
        if (emptyTurns > 0
                && edits.add(new Edit(new SpawnCellSampler.Area(editedCells, random)))
                && edits.size() > MAX_EDITS) {
            edits.remove();
        }
        emptyTurns = Math.min(emptyTurns, 1);
    }

    /** Records whether a turn found a usable cell, even one at which a cap then prevented the spawn. */
    public void recordTurn(boolean foundCell) {
        emptyTurns = foundCell ? 0 : Math.min(EAGER_TURNS, emptyTurns + 1);
    }

    public void resetBackOff() {
        emptyTurns = 0;
    }
}
