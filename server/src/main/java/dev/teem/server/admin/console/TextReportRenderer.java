package dev.teem.server.admin.console;

import dev.teem.server.auth.UserText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Renders a {@link ConsoleReport} as text for a terminal. Every value is sanitized by {@link UserText#escaped}. */
final class TextReportRenderer {
    private TextReportRenderer() {}

    static String render(ConsoleReport report) {
        var lines = new ArrayList<String>();
        if (!report.message().isEmpty()) {
            lines.add(format(report.message()));
        }
        report.values().forEach((name, value) -> {
            if (value instanceof ConsoleReport.Table table) {
                addTable(name, table, lines);
            } else if (value instanceof ConsoleReport.Lines block) {
                block.lines().forEach(line -> lines.add(format(line)));
            } else if (report.message().isEmpty()) {
                lines.add(name + ": " + format(value));
            }
        });
        return String.join("\n", lines) + "\n";
    }

    private static void addTable(String name, ConsoleReport.Table table, List<String> lines) {
        if (table.rows().isEmpty()) {
            lines.add(name + ": none");
            return;
        }
        if (!lines.isEmpty()) {
            lines.add("");
        }
        var grid = new ArrayList<List<String>>();
        grid.add(table.rows().get(0).values().keySet().stream()
                .map(column -> column.toUpperCase(Locale.ROOT))
                .toList());
        table.rows()
                .forEach(row -> grid.add(row.values().values().stream()
                        .map(TextReportRenderer::format)
                        .toList()));
        int[] widths = new int[grid.get(0).size()];
        grid.forEach(row ->
                Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
        for (var row : grid) {
            var line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                int padding =
                        i == widths.length - 1 ? 0 : widths[i] - row.get(i).length() + 2;
                line.append(row.get(i)).append(" ".repeat(padding));
            }
            lines.add(line.toString().stripTrailing());
        }
        if (table.omitted() > 0) {
            lines.add("... and " + table.omitted() + " more");
        }
    }

    private static String format(@Nullable Object value) {
        if (value instanceof ConsoleReport group) {
            return format(group.values());
        } else if (value instanceof ConsoleReport.Described described) {
            return format(described.text());
        } else if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            return map.entrySet().stream()
                    .map(entry -> format(entry.getKey()) + " " + format(entry.getValue()))
                    .collect(Collectors.joining(", "));
        } else if (value instanceof List<?> list) {
            return list.stream().map(TextReportRenderer::format).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Double number) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        } else if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        return value == null || value instanceof Map || value.equals("") ? "-" : UserText.escaped(value.toString());
    }
}
