package dev.teem.server.core.universe;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * Counts the holdings (players' settlements) in each orbital system that has any. The data is kept in parallel
 * primitive arrays, at about 45 bytes for each system. A {@code long corner} identifies a system: it is the system's
 * lowest corner, packed by {@link SystemKey}.
 */
final class Holdings {
    private static final int NO_ROW = -1;

    private final Long2IntOpenHashMap rowByCorner = new Long2IntOpenHashMap();
    private final LongArrayList corners = new LongArrayList();
    private final IntArrayList sizes = new IntArrayList();
    private final IntArrayList counts = new IntArrayList();
    private long total;

    Holdings() {
        rowByCorner.defaultReturnValue(NO_ROW);
    }

    int countAt(long corner) {
        int row = rowByCorner.get(corner);
        return row == NO_ROW ? 0 : counts.getInt(row);
    }

    /** Adds holdings to a system and returns its new count. The first holding creates the system's row. */
    int add(OrbitalSystem system, int holdings) {
        long corner = SystemKey.of(system.x(), system.y());
        int row = rowByCorner.get(corner);
        if (row == NO_ROW) {
            rowByCorner.put(corner, corners.size());
            addRow(system, holdings);
            return holdings;
        }
        total += holdings;
        counts.set(row, counts.getInt(row) + holdings);
        return counts.getInt(row);
    }

    /**
     * Counts a saved system that the universe no longer has. It gets a row of its own, separate from any system that
     * now lies at the same corner.
     */
    void addOrphaned(OrbitalSystem system, int holdings) {
        addRow(system, holdings);
    }

    private void addRow(OrbitalSystem system, int holdings) {
        corners.add(SystemKey.of(system.x(), system.y()));
        sizes.add(system.size());
        counts.add(holdings);
        total += holdings;
    }

    long total() {
        return total;
    }

    int systemCount() {
        return corners.size();
    }

    int orphanedCount() {
        return corners.size() - rowByCorner.size();
    }

    /**
     * Returns a view of the systems added so far. Nothing has to be copied, because rows are only appended and a list
     * that grows leaves its old array intact.
     */
    Universe.GeneratedSystems generatedSystems() {
        int rows = corners.size();
        long[] corner = corners.elements();
        int[] size = sizes.elements();
        int[] count = counts.elements();
        return visitor -> {
            for (int row = rows - 1; row >= 0; row--) {
                visitor.visit(SystemKey.x(corner[row]), SystemKey.y(corner[row]), size[row], count[row]);
            }
        };
    }
}
