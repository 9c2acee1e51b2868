package dev.teem.server.tools.simulate;

import static dev.teem.server.tools.simulate.Plots.format;
import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import java.util.List;
import java.util.Map;

/**
 * Renders the result of {@code teem simulate}, which runs a world with scripted players to show a designer how it fills
 * with creatures, as one HTML file with no scripts and no external resources.
 *
 * <p>The page has totals, plots over time, the reasons why spawn attempts failed, and the spawners and rules that never
 * spawned anything.
 */
public final class HtmlReport {
    private static final String STYLE = """
            body{margin:0 auto;max-width:1040px;padding:32px 24px;background:#12161c;color:#dde3ea;font:15px/1.5 system-ui,sans-serif}
            h1{margin:0}h2{margin:36px 0 12px;font-size:18px}p,th{color:#93a0ae;margin:4px 0}
            .grid{display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(240px,1fr))}
            .wide{grid-template-columns:repeat(auto-fill,minmax(min(400px,100%),1fr))}
            .figures{grid-template-columns:repeat(auto-fill,minmax(150px,1fr));margin-top:20px}
            figure{margin:0;padding:12px;border-radius:8px;background:#1b212a}figure p{font-size:13px}
            figure b{display:block;font-size:24px}svg{display:block;width:100%;margin-top:6px}
            .count{fill:#4cc38a55;stroke:#4cc38a;stroke-linejoin:round}.cap{stroke:#f0836d;stroke-dasharray:4 3}.heat{background:#0c0f14}
            image~rect:not(.outline){opacity:.7}.outline{fill:none;stroke:#dde3ea}
            text{font-size:11px;fill:#dde3ea;stroke:#0c0f14;stroke-width:3;paint-order:stroke}
            table{width:100%;border-collapse:collapse}td,th{padding:5px 12px 5px 0;text-align:left;vertical-align:top}
            .number{text-align:right;font-variant-numeric:tabular-nums}.bar{height:14px;margin-top:4px;border-radius:3px;background:#6ea8fe}
            """;

    private final SimulationResult result;
    private final StringBuilder html = new StringBuilder();

    private HtmlReport(SimulationResult result) {
        this.result = result;
    }

    /** Renders a result. The content that was simulated gives the levels that are drawn under the heatmaps. */
    public static String html(SimulationResult result, Content content) {
        var report = new HtmlReport(result);
        report.addHead();
        report.addIdleSources();
        report.addCreatures();
        report.addCaps();
        report.addHeat(content);
        report.addBars("Why cells and turns were rejected", Summary.rejectionsInWords(result));
        return report.html.append("</html>\n").toString();
    }

    private void addHead() {
        html.append("<!doctype html>\n<html lang='en'><meta charset='utf-8'>")
                .append("<meta name='viewport' content='width=device-width'>")
                .append(
                        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">")
                .append(format("<title>%s: simulation</title><style>%s</style>%n", escapeHtml(result.world()), STYLE))
                .append(format("<h1>%s</h1><p>%s</p>", escapeHtml(result.world()), Summary.headline(result)));
        result.turnedAway().forEach(why -> html.append("<p>A player could not join: " + escapeHtml(why) + "</p>"));
        html.append("<div class='grid figures'>");
        addFigure("spawns", sum(result.spawns()));
        addFigure("despawns", sum(result.despawns()));
        addFigure("creatures killed", result.kills());
        addFigure("kills by creatures", result.creatures().kills());
        addFigure("evades", result.creatures().evades());
        addFigure("effects applied", result.creatures().effects());
        addFigure("drops that reached a player", result.deliveries());
        addFigure("exits from buildings", result.releases());
        addFigure("never fired", result.silent().size());
        html.append("</div>\n");
    }

    private void addFigure(String name, long count) {
        html.append(format("<figure><b>%,d</b><p>%s</p></figure>", count, name));
    }

    private void addIdleSources() {
        html.append("<h2>Never fired</h2>");
        if (result.silent().isEmpty()) {
            html.append("<p>Every spawner, director and rule made a creature.</p>\n");
            return;
        }
        addIdleTable(result.silent());
    }

    private void addCreatures() {
        var creatures = result.creatures();
        if (!creatures.unused().isEmpty()) {
            html.append("<h2>Never came into play</h2>");
            addIdleTable(creatures.unused());
        }
        addBars("Seconds that creatures spent on each goal", creatures.goalSeconds());
        html.append("<p>Perception: " + Summary.perception(result) + ".</p>\n");
    }

    private void addIdleTable(List<SimulationResult.IdleSource> rows) {
        html.append("<table><tr><th>Kind<th>Name<th>Why");
        rows.forEach(idle -> html.append(
                "<tr><td>" + idle.kind() + "<td>" + escapeHtml(idle.name()) + "<td>" + escapeHtml(idle.why())));
        html.append("</table>\n");
    }

    private void addCaps() {
        html.append(format(
                "<h2>Counts against caps</h2><p>Each plot runs from 0:00:00 to %s, and shows the highest count of each interval. A dashed line is the cap. Where a cap is for each player, the plot follows whoever has the most.</p><div class='grid'>",
                Summary.duration(result.ticks() / result.tickRate())));
        for (var series : result.caps()) {
            String limit = series.limit() == null ? ", no cap" : format(" of %,d", series.limit());
            html.append(format(
                    "<figure>%s<p>%s: peak %,d%s</p>%s</figure>%n",
                    escapeHtml(series.cap()), escapeHtml(series.space()), series.peak(), limit, Plots.series(series)));
        }
        html.append("</div>\n");
    }

    private void addHeat(Content content) {
        html.append("<h2>Where creatures spawned</h2>")
                .append(
                        "<p>An outline is a spawner. Places that lie far apart get a map each.</p><div class='grid wide'>");
        for (var heat : result.heat()) {
            var level =
                    requireNonNull(content.spaces().get(heat.space())).terrain().mesh();
            String floor = heat.floor() == null ? "" : ", the floor at y " + heat.floor();
            for (var area : SpawnArea.of(heat, content)) {
                html.append("<figure>" + escapeHtml(heat.space()) + floor + SpawnMap.html(area, heat, level)
                        + "</figure>\n");
            }
        }
        html.append("</div>\n");
    }

    private void addBars(String heading, Map<String, Long> counts) {
        var ranked = Summary.ranked(counts);
        html.append("<h2>" + heading + "</h2><table>");
        for (var count : ranked) {
            html.append(format(
                    "<tr><td>%s<td class='number'>%,d<td style='width:45%%'><div class='bar' style='width:%.1f%%'></div>",
                    escapeHtml(count.getKey()),
                    count.getValue(),
                    100.0 * count.getValue() / ranked.get(0).getValue()));
        }
        html.append("</table>\n");
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    static String escapeHtml(String raw) {
        return raw.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("'", "&#39;")
                .replace("\"", "&quot;");
    }
}
