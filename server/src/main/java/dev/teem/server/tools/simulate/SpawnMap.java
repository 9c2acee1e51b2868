package dev.teem.server.tools.simulate;

import static dev.teem.server.tools.simulate.HtmlReport.escapeHtml;
import static dev.teem.server.tools.simulate.Plots.format;

import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.server.map.LevelPicture;
import dev.teem.server.map.LevelSummary;
import dev.teem.server.tools.simulate.SimulationResult.Heatmap;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Draws one {@link SpawnArea} for the simulation's HTML report as inline SVG, seen from above with x to the right and z
 * down. The map has the spawns as colored squares, the spawners' outlines, and the mesh level if there is one.
 */
final class SpawnMap {
    /** The side of the picture, in SVG units. */
    private static final int SIZE = 400;

    private static final int LEVEL_PIXELS = 640;

    /** In a wider area, neighboring squares are added together, so that each stays large enough to see. */
    private static final int MAX_SQUARES_ACROSS = 80;

    private static final double MIN_OUTLINE_SIZE = 4;

    /** With more spawners, their names appear only under the pointer. */
    private static final int MAX_LABELS = 16;

    private static final int LABEL_HEIGHT = 13;
    private static final int LABEL_CHARACTER_WIDTH = 6;

    private record Corner(int x, int z) {}

    /** The place of a name in the picture. */
    private record Label(double x, double y, double width) {
        boolean overlaps(Label other) {
            return x < other.x + other.width && other.x < x + width && Math.abs(y - other.y) < LABEL_HEIGHT - 1;
        }
    }

    private final SpawnArea area;
    private final int sideBlocks;
    private final int squareBlocks;
    private final Corner origin;
    private final StringBuilder svg = new StringBuilder();

    private SpawnMap(SpawnArea area, int minSquareBlocks) {
        this.area = area;
        int span = SpawnArea.sideOf(area.bounds());
        squareBlocks = minSquareBlocks * (1 + (span - 1) / (minSquareBlocks * MAX_SQUARES_ACROSS));
        sideBlocks = span + 2 * Math.max(squareBlocks, span / 16);
        origin = new Corner(
                area.bounds().min().x() - (sideBlocks - area.bounds().sizeX()) / 2,
                area.bounds().min().z() - (sideBlocks - area.bounds().sizeZ()) / 2);
    }

    /** Returns the map of one area of a heatmap, followed by its caption. */
    static String html(SpawnArea area, Heatmap heat, @Nullable Mesh level) {
        var map = new SpawnMap(area, heat.blocks());
        if (level != null) {
            map.addLevel(level, heat.floor());
        }
        long maxSpawns = map.addSquares();
        area.outlines().forEach(map::addOutline);
        if (area.outlines().size() <= MAX_LABELS) {
            map.addLabels();
        }
        var box = area.bounds();
        String scale = maxSpawns == 0
                ? "No creature spawned here."
                : format(
                        "A square is %,d blocks wide, and the brightest has %,d of the spawns.",
                        map.squareBlocks, maxSpawns);
        return format(
                "<svg class='heat' viewBox='0 0 %d %d' role='img'>%s</svg><p>x %d to %d, z %d to %d. %s</p>",
                SIZE,
                SIZE,
                map.svg,
                box.min().x(),
                box.max().x(),
                box.min().z(),
                box.max().z(),
                scale);
    }

    /** Draws the level, cut above a floor if one is given. */
    private void addLevel(Mesh level, @Nullable Integer floor) {
        int cut = floor == null ? LevelPicture.NO_CUT : floor + LevelSummary.CUT_ABOVE_FLOOR;
        byte[] png = new LevelPicture(level, origin.x, origin.z, sideBlocks, LEVEL_PIXELS, cut).toPng();
        svg.append(format(
                "<image width='%d' height='%d' href='data:image/png;base64,%s'/>",
                SIZE, SIZE, Base64.getEncoder().encodeToString(png)));
    }

    /** Draws the squares, and returns the most spawns that one of them has. */
    private long addSquares() {
        Map<Corner, Long> counts = new LinkedHashMap<>();
        for (var square : area.squares()) {
            counts.merge(new Corner(snap(square.x()), snap(square.z())), square.spawns(), Long::sum);
        }
        long maxSpawns =
                counts.values().stream().mapToLong(Long::longValue).max().orElse(0);
        counts.forEach((corner, spawns) -> {
            double intensity = Math.log1p((double) spawns) / Math.log1p((double) maxSpawns);
            svg.append(format(
                    "<rect x='%.1f' y='%.1f' width='%.1f' height='%<.1f' fill='hsl(%.0f 85%% %.0f%%)'><title>%d at x %d, z %d</title></rect>",
                    scaled(corner.x - origin.x),
                    scaled(corner.z - origin.z),
                    scaled(squareBlocks),
                    250 + 160 * intensity,
                    28 + 38 * intensity,
                    spawns,
                    corner.x,
                    corner.z));
        });
        return maxSpawns;
    }

    private void addOutline(SpawnArea.Outline outline) {
        var box = outline.box();
        svg.append(format(
                "<rect class='outline' x='%.1f' y='%.1f' width='%.1f' height='%.1f'><title>%s</title></rect>",
                scaled(box.min().x() - origin.x),
                scaled(box.min().z() - origin.z),
                Math.max(MIN_OUTLINE_SIZE, scaled(box.sizeX())),
                Math.max(MIN_OUTLINE_SIZE, scaled(box.sizeZ())),
                escapeHtml(outline.name())));
    }

    /** Writes each spawner's name above its outline. A name that would cover another moves down by a line. */
    private void addLabels() {
        var written = new ArrayList<Label>();
        for (var outline : area.outlines()) {
            double width = (double) LABEL_CHARACTER_WIDTH * outline.name().length();
            var label = new Label(
                    Math.max(
                            0, Math.min(SIZE - width, scaled(outline.box().min().x() - origin.x))),
                    scaled(outline.box().min().z() - origin.z) - 4,
                    width);
            while (written.stream().anyMatch(label::overlaps)) {
                label = new Label(label.x, label.y + LABEL_HEIGHT, width);
            }
            written.add(label);
            svg.append(format("<text x='%.1f' y='%.1f'>%s</text>", label.x, label.y, escapeHtml(outline.name())));
        }
    }

    private int snap(int coordinate) {
        return coordinate - Math.floorMod(coordinate, squareBlocks);
    }

    private double scaled(int blocks) {
        return (double) blocks * SIZE / sideBlocks;
    }
}
