package dev.teem.server.tools.simulate;

import java.util.Locale;

/**
 * Draws the plots of the simulation's HTML report as inline SVG. They contain no text from the content, so nothing
 * needs escaping.
 */
final class Plots {
    private static final double WIDTH = 300;
    private static final double HEIGHT = 80;

    private Plots() {}

    /** Plots a count over time. The cap is drawn if it is at most four times the peak. */
    static String series(SimulationResult.CapSeries series) {
        Integer limit = series.limit();
        boolean showsCap = limit != null && limit <= 4L * series.peak();
        double top = 1.1 * (limit != null && showsCap ? Math.max(limit, series.peak()) : series.peak());
        var points = new StringBuilder(format("0,%.0f", HEIGHT));
        var counts = series.counts();
        for (int i = 0; i < counts.size(); i++) {
            points.append(format(" %.1f,%.1f", WIDTH * (i + 1) / counts.size(), HEIGHT * (1 - counts.get(i) / top)));
        }
        String cap = limit != null && showsCap
                ? format("<path class='cap' d='M0 %.1fH%.0f'/>", HEIGHT * (1 - limit / top), WIDTH)
                : "";
        return format(
                "<svg viewBox='0 0 %.0f %.0f' role='img'><polygon class='count' points='%s %.0f,%.0f'/>%s</svg>",
                WIDTH, HEIGHT, points, WIDTH, HEIGHT, cap);
    }

    /** Plots a heatmap of spawns as seen from above, with x to the right and z down. */
    static String heat(SimulationResult.Heatmap heat) {
        var xs = heat.squares().stream().mapToInt(SimulationResult.Square::x).summaryStatistics();
        var zs = heat.squares().stream().mapToInt(SimulationResult.Square::z).summaryStatistics();
        long maxSpawns = heat.squares().stream()
                .mapToLong(SimulationResult.Square::spawns)
                .max()
                .orElse(1);
        int side = Math.max(xs.getMax() - xs.getMin(), zs.getMax() - zs.getMin()) + 3 * heat.blocks();
        var svg = new StringBuilder(format("<svg class='heat' viewBox='0 0 %d %d' role='img'>", side, side));
        for (var square : heat.squares()) {
            double intensity = Math.log1p((double) square.spawns()) / Math.log1p((double) maxSpawns);
            svg.append(format(
                    "<rect x='%d' y='%d' width='%d' height='%d' fill='hsl(%.0f 85%% %.0f%%)'><title>%d at x %d, z %d</title></rect>",
                    square.x() - xs.getMin() + heat.blocks(),
                    square.z() - zs.getMin() + heat.blocks(),
                    heat.blocks(),
                    heat.blocks(),
                    250 + 160 * intensity,
                    28 + 38 * intensity,
                    square.spawns(),
                    square.x(),
                    square.z()));
        }
        return svg
                + format(
                        "</svg><p>x %d to %d, z %d to %d. The brightest square has %,d spawns.</p>",
                        xs.getMin(), xs.getMax() + heat.blocks(), zs.getMin(), zs.getMax() + heat.blocks(), maxSpawns);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for this one method.
    static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
