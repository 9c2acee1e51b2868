package dev.teem.server.tools.bench;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * The figures of one benchmark run, as a table for people and as JSON. JSON keys that the benchmarks of other servers
 * also print have the same meaning here.
 */
public final class BenchReport {
    private static final double MIN_SHARE_OF_TARGET = 0.9;

    /** One line of the report. The value is a number or a boolean, or null if it could not be measured. */
    private record Figure(String label, @Nullable Object value, String note) {}

    private final String workload;
    private final Map<String, Figure> figures = new LinkedHashMap<>();
    private final List<String> failures = new ArrayList<>();

    BenchReport(String workload) {
        this.workload = workload;
    }

    void add(String key, String label, double value, String unit) {
        figures.put(key, new Figure(label, rounded(value), unit));
    }

    void addIfAbsent(String key, String label, double value) {
        figures.putIfAbsent(key, new Figure(label, rounded(value), ""));
    }

    void addFlag(String key, String label, boolean value) {
        figures.put(key, new Figure(label, value, ""));
    }

    /** Adds a figure for work that the run had to do. The run fails if the value is under 90% of {@code wanted}. */
    void addWithTarget(String key, String label, double value, double wanted) {
        add(key, label, value, "of " + rounded(wanted));
        if (Double.isNaN(value) || value < MIN_SHARE_OF_TARGET * wanted) {
            fail(label + ": " + rounded(value) + " is under 90% of " + rounded(wanted));
        }
    }

    void fail(String why) {
        failures.add(why);
    }

    /** Returns the reasons why the run's figures are invalid, or an empty list if they are valid. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    public String toTable() {
        var table = new StringBuilder(workload);
        for (Figure figure : figures.values()) {
            Object value = figure.value() instanceof Boolean yes ? (yes ? "yes" : "no") : figure.value();
            String row = String.format(
                    Locale.ROOT, "  %-42s %10s %s", figure.label(), value == null ? "-" : value, figure.note());
            table.append(System.lineSeparator()).append(row.stripTrailing());
        }
        return table.toString();
    }

    public String toJson() {
        var fields = new LinkedHashMap<String, @Nullable Object>();
        fields.put("peer", "teem");
        fields.put("workload", workload);
        figures.forEach((key, figure) -> fields.put(key, figure.value()));
        fields.put("ok", failures.isEmpty());
        fields.put("failures", failures);
        return JsonMapper.shared().writeValueAsString(fields);
    }

    private static @Nullable BigDecimal rounded(double value) {
        if (!Double.isFinite(value)) {
            return null;
        }
        int decimals = value == Math.rint(value) || value >= 1000 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : 3;
        return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP);
    }
}
