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

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency for this one method.
    static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
