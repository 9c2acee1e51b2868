package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.server.core.base.Refusal;
import java.util.HashSet;
import java.util.Set;

/**
 * Limits how many terrain columns (16 by 16 blocks of ground) the fill commands of one batch (a list of commands that
 * run on one tick) may touch. All of them must be in memory at once, and a thin box touches many columns with few
 * cells.
 */
public final class FilledColumns {
    private static final int MAX_COLUMNS = 16_384;

    private record ColumnKey(String space, int columnX, int columnZ) {}

    private final Set<ColumnKey> columns = new HashSet<>();

    /**
     * Adds a box's columns, and returns false if they would exceed the limit. Repeating the call for the same box gives
     * the same answer.
     */
    public boolean tryAdd(String space, Box box) {
        var added = new HashSet<ColumnKey>();
        for (int x = box.min().x() >> 4; x <= box.max().x() >> 4; x++) {
            for (int z = box.min().z() >> 4; z <= box.max().z() >> 4; z++) {
                var column = new ColumnKey(space, x, z);
                if (!columns.contains(column) && added.add(column) && columns.size() + added.size() > MAX_COLUMNS) {
                    return false;
                }
            }
        }
        columns.addAll(added);
        return true;
    }

    public static Refusal refusal() {
        return Refusal.limit("The fills of a batch are limited to " + MAX_COLUMNS + " columns of 16 by 16 blocks.");
    }
}
