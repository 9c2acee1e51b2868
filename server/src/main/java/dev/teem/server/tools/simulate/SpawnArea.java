package dev.teem.server.tools.simulate;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Content;
import dev.teem.content.Placement;
import dev.teem.content.SpawnerDefinition;
import dev.teem.server.tools.simulate.SimulationResult.Heatmap;
import dev.teem.server.tools.simulate.SimulationResult.Square;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A part of a space that gets its own map in a simulation's report. Places that lie far apart become separate areas,
 * because on one map each would be too small to see.
 *
 * @param bounds holds the squares and the outlines
 * @param squares the squares of the heatmap that lie in this area
 * @param outlines the spawners that lie in this area
 */
record SpawnArea(Box bounds, List<Square> squares, List<Outline> outlines) {
    /** An empty strip of more than this many blocks separates two areas. */
    private static final int MIN_GAP_BLOCKS = 256;

    /** If a heatmap would have more areas, only wider strips separate them. */
    private static final int MAX_AREAS = 24;

    /** Of a larger mesh level, the maps show only the parts with spawns or spawners. */
    private static final int MAX_WHOLE_LEVEL_BLOCKS = 512;

    /** The box around the cells in which a placed spawner may spawn. */
    record Outline(String name, Box box) {}

    /** Divides a heatmap and the spawners of its space and floor into areas, from west to east. */
    static List<SpawnArea> of(Heatmap heat, Content content) {
        var space = Objects.requireNonNull(content.spaces().get(heat.space()));
        var pieces = new ArrayList<SpawnArea>();
        for (var square : heat.squares()) {
            var corner = new Cell(square.x(), 0, square.z());
            var box = new Box(corner, corner.plus(heat.blocks() - 1, 0, heat.blocks() - 1));
            pieces.add(new SpawnArea(box, List.of(square), List.of()));
        }
        var floors = Floors.of(space);
        content.placements().values().stream()
                .filter(placement -> placement.space().equals(heat.space()))
                .flatMap(SpawnArea::outlineOf)
                .filter(outline -> heat.floor() == null || floors.reaches(outline.box, heat.floor()))
                .forEach(outline -> pieces.add(new SpawnArea(outline.box, List.of(), List.of(outline))));
        var level = space.terrain().mesh();
        if (level != null && sideOf(level.bounds()) <= MAX_WHOLE_LEVEL_BLOCKS) {
            pieces.add(new SpawnArea(level.bounds(), List.of(), List.of()));
        }
        for (long gap = MIN_GAP_BLOCKS; ; gap *= 2) {
            var areas = group(pieces, gap);
            if (areas.size() <= MAX_AREAS) {
                return areas;
            }
        }
    }

    static int sideOf(Box box) {
        return Math.max(box.sizeX(), box.sizeZ());
    }

    /** Returns a placement's outline, or nothing if its spawner follows players. */
    private static Stream<Outline> outlineOf(Placement placement) {
        Stream<Box> boxes = Stream.empty();
        if (placement.spawner().shape() instanceof SpawnerDefinition.Region region) {
            boxes = Stream.of(Box.around(placement.at(), region.extent()));
        } else if (placement.spawner().shape() instanceof SpawnerDefinition.Points points) {
            boxes = points.offsets().stream().map(placement.at()::plus).map(cell -> new Box(cell, cell));
        }
        return boxes.reduce(Box::union).map(box -> new Outline(placement.name(), box)).stream();
    }

    /** Cuts along empty strips, in x or else in z, until no group has such a strip. */
    private static List<SpawnArea> group(List<SpawnArea> pieces, long gap) {
        var groups = cut(pieces, Cell::x, gap);
        if (groups.size() == 1) {
            groups = cut(pieces, Cell::z, gap);
        }
        return groups.size() == 1
                ? List.of(merge(pieces))
                : groups.stream().flatMap(part -> group(part, gap).stream()).toList();
    }

    private static List<List<SpawnArea>> cut(List<SpawnArea> pieces, ToIntFunction<Cell> axis, long gap) {
        var sorted = new ArrayList<>(pieces);
        sorted.sort(Comparator.comparingInt(piece -> axis.applyAsInt(piece.bounds.min())));
        var groups = new ArrayList<List<SpawnArea>>();
        long end = Long.MIN_VALUE;
        for (var piece : sorted) {
            if (axis.applyAsInt(piece.bounds.min()) > end + gap) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(piece);
            end = Math.max(end, axis.applyAsInt(piece.bounds.max()));
        }
        return groups;
    }

    private static SpawnArea merge(List<SpawnArea> pieces) {
        return new SpawnArea(
                pieces.stream().map(SpawnArea::bounds).reduce(Box::union).orElseThrow(),
                pieces.stream().flatMap(piece -> piece.squares.stream()).toList(),
                pieces.stream().flatMap(piece -> piece.outlines.stream()).toList());
    }
}
