package dev.teem.server.tools.simulate;

import dev.teem.content.Cell;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.tools.simulate.SimulationResult.Heatmap;
import dev.teem.server.tools.simulate.SimulationResult.Square;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts the spawns in each square of one space, or of all copies of a template. A mesh's floors are counted apart. */
final class HeatRecorder {
    private static final int SQUARE_BLOCKS = 8;

    private record Corner(int x, int z) {}

    private final String space;

    private final Floors floors;

    /** The counts by the index of their floor. A space without floors uses index 0. */
    private final SortedMap<Integer, Map<Corner, Long>> counts = new TreeMap<>();

    HeatRecorder(SpaceDefinition definition) {
        space = definition.name();
        floors = Floors.of(definition);
    }

    void recordSpawn(Cell cell) {
        counts.computeIfAbsent(floors.indexAt(cell.y()), unused -> new LinkedHashMap<>())
                .merge(new Corner(cell.x() & -SQUARE_BLOCKS, cell.z() & -SQUARE_BLOCKS), 1L, Long::sum);
    }

    List<Heatmap> heatmaps() {
        var maps = new ArrayList<Heatmap>();
        counts.forEach((floor, spawns) -> {
            var squares = new ArrayList<Square>();
            spawns.forEach((corner, count) -> squares.add(new Square(corner.x, corner.z, count)));
            maps.add(new Heatmap(
                    space,
                    SQUARE_BLOCKS,
                    squares,
                    floors.heights().size() > 1 ? floors.heights().get(floor) : null));
        });
        return maps;
    }
}
