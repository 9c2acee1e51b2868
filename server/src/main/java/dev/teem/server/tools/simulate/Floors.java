package dev.teem.server.tools.simulate;

import dev.teem.content.Box;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.map.LevelSummary;
import java.util.List;

/**
 * The floors of a mesh level, each of which gets its own heatmap. A space of voxels has none.
 *
 * @param heights the y of each floor, lowest first
 */
record Floors(List<Integer> heights) {
    static Floors of(SpaceDefinition space) {
        var level = space.terrain().mesh();
        return new Floors(level == null ? List.of() : LevelSummary.of(level).floors());
    }

    /** Returns the index of the floor on or over which a cell lies, or 0 if there is no such floor. */
    int indexAt(int y) {
        // A floor's height is rounded, so feet on that floor may be in the cell below.
        int floorsBelow =
                (int) heights.stream().filter(height -> height <= y + 1).count();
        return Math.max(0, floorsBelow - 1);
    }

    /** Returns whether a box has a cell that belongs to the floor at this height. */
    boolean reaches(Box box, int floorHeight) {
        int index = heights.indexOf(floorHeight);
        return indexAt(box.min().y()) <= index && index <= indexAt(box.max().y());
    }
}
