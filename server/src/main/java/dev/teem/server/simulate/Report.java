package dev.teem.server.simulate;

import static dev.teem.server.simulate.Plots.format;

import java.util.Map;

/** Renders a simulation's result as one self-contained HTML file, with no scripts and no external resources. */
public final class Report {
    private static final String STYLE = """
            body{margin:0 auto;max-width:1040px;padding:32px 24px;background:#12161c;color:#dde3ea;font:15px/1.5 system-ui,sans-serif}
            h1{margin:0}h2{margin:36px 0 12px;font-size:18px}p,th{color:#93a0ae;margin:4px 0}
            .grid{display:grid;gap:12px;grid-template-columns:repeat(auto-fill,minmax(240px,1fr))}
            .wide{grid-template-columns:repeat(auto-fill,minmax(400px,1fr))}
            .figures{grid-template-columns:repeat(auto-fill,minmax(150px,1fr));margin-top:20px}
            figure{margin:0;padding:12px;border-radius:8px;background:#1b212a}figure p{font-size:13px}
            figure b{display:block;font-size:24px}svg{display:block;width:100%;margin-top:6px}
            .count{fill:#4cc38a55;stroke:#4cc38a;stroke-linejoin:round}.cap{stroke:#f0836d;stroke-dasharray:4 3}.heat{background:#0c0f14}
            table{width:100%;border-collapse:collapse}td,th{padding:5px 12px 5px 0;text-align:left;vertical-align:top}
            .number{text-align:right;font-variant-numeric:tabular-nums}.bar{height:14px;margin-top:4px;border-radius:3px;background:#6ea8fe}
            """;

    private final Findings findings;
    private final StringBuilder html = new StringBuilder();

    private Report(Findings findings) {
        this.findings = findings;
    }

    public static String html(Findings findings) {
        var report = new Report(findings);
        report.addHead();
        report.addSilences();
        report.addCaps();
        report.addHeat();
        report.addRejections();
        return report.html.append("</html>\n").toString();
    }

    private void addHead() {
        html.append("<!doctype html>\n<html lang='en'><meta charset='utf-8'>")
                .append("<meta name='viewport' content='width=device-width'>")
                .append(
                        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src 'unsafe-inline'\">")
                .append(format("<title>%s: simulation</title><style>%s</style>%n", text(findings.world()), STYLE))
                .append(format("<h1>%s</h1><p>%s</p>", text(findings.world()), Summary.headline(findings)));
        findings.turnedAway().forEach(why -> html.append("<p>A player could not join: " + text(why) + "</p>"));
        html.append("<div class='grid figures'>");
        addFigure("spawns", sum(findings.spawns()));
        addFigure("despawns", sum(findings.despawns()));
        addFigure("kills", findings.kills());
        addFigure("deliveries", findings.deliveries());
        addFigure("releases", findings.releases());
        addFigure("never fired", findings.silent().size());
        html.append("</div>\n");
    }

    private void addFigure(String name, long count) {
        html.append(format("<figure><b>%,d</b><p>%s</p></figure>", count, name));
    }

    private void addSilences() {
        html.append("<h2>Never fired</h2>");
        if (findings.silent().isEmpty()) {
            html.append("<p>Every spawner, director and rule made a creature.</p>\n");
            return;
        }
        html.append("<table><tr><th>Kind<th>Name<th>Why");
        findings.silent()
                .forEach(silence -> html.append(
                        "<tr><td>" + silence.kind() + "<td>" + text(silence.name()) + "<td>" + text(silence.why())));
        html.append("</table>\n");
    }

    private void addCaps() {
        html.append(format(
                "<h2>Counts against caps</h2><p>Each plot runs from 0:00:00 to %s. A dashed line is the cap.</p><div class='grid'>",
                Summary.duration(findings.ticks() / findings.tickRate())));
        for (var series : findings.caps()) {
            String limit = series.limit() == null ? ", no cap" : format(" of %,d", series.limit());
            html.append(format(
                    "<figure>%s<p>%s: peak %,d%s</p>%s</figure>%n",
                    text(series.cap()), text(series.space()), series.peak(), limit, Plots.series(series)));
        }
        html.append("</div>\n");
    }

    private void addHeat() {
        html.append("<h2>Where creatures spawned</h2><div class='grid wide'>");
        findings.heat()
                .forEach(heat -> html.append("<figure>" + text(heat.space()) + Plots.heat(heat) + "</figure>\n"));
        html.append("</div>\n");
    }

    private void addRejections() {
        var ranked = Summary.ranked(findings.rejections());
        html.append("<h2>Why cells and turns were turned down</h2><table>");
        for (var count : ranked) {
            html.append(format(
                    "<tr><td>%s<td class='number'>%,d<td style='width:65%%'><div class='bar' style='width:%.1f%%'></div>",
                    count.getKey(),
                    count.getValue(),
                    100.0 * count.getValue() / ranked.get(0).getValue()));
        }
        html.append("</table>\n");
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private static String text(String raw) {
        return raw.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("'", "&#39;")
                .replace("\"", "&quot;");
    }
}
