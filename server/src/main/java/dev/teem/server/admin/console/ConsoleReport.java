package dev.teem.server.admin.console;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a console command, or one row or group within a result. It is an ordered set of named values, from
 * which both the text and the JSON output are rendered. It is filled on the tick thread and rendered on another, so it
 * must hold nothing that the world can change.
 */
final class ConsoleReport {
    /** Tables are truncated to this many rows, so that no command stalls the tick. */
    static final int MAX_ROWS = 500;

    record Table(List<ConsoleReport> rows, long omitted) {}

    record Lines(List<String> lines) {}

    /** A value that is {@code data} in the JSON form, and is put into words in the text form. */
    record Described(Object data, String text) {}

    /** What a value means when the reports of several nodes are merged. A value without a scope is the same on all. */
    enum Scope {
        /** The nodes' values are added up. */
        COUNT,
        /** The value is that of the node which answers. */
        NODE
    }

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
    private final Map<String, Scope> scopes = new LinkedHashMap<>();
    private String message = "";
    private boolean failure;

    /**
     * Returns a report whose text form is one sentence. Plain values that are added to it appear only in the JSON form.
     */
    static ConsoleReport ofMessage(String sentence) {
        var report = new ConsoleReport();
        report.message = sentence;
        return report;
    }

    static ConsoleReport failure(String sentence) {
        var report = ofMessage(sentence);
        report.failure = true;
        return report;
    }

    /**
     * Adds a named value: a string, number or boolean, a list or map of those, or a nested report. Null means no value.
     */
    ConsoleReport put(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    ConsoleReport putCount(String name, Number count) {
        scopes.put(name, Scope.COUNT);
        return put(name, count);
    }

    /** Adds a value that describes only this node. */
    ConsoleReport putOfNode(String name, Object value) {
        scopes.put(name, Scope.NODE);
        return put(name, value);
    }

    List<String> namesWith(Scope scope) {
        return scopes.keySet().stream()
                .filter(name -> scopes.get(name) == scope)
                .toList();
    }

    ConsoleReport put(String name, Position at) {
        return put(
                name,
                Stream.of(at.x(), at.y(), at.z())
                        .map(units -> rounded((double) units / Position.BLOCK))
                        .toList());
    }

    ConsoleReport put(String name, Cell cell) {
        return put(name, List.of(cell.x(), cell.y(), cell.z()));
    }

    /** Adds a limit. {@code Integer.MAX_VALUE} means no limit, and is stored as null. */
    ConsoleReport putLimit(String name, int limit) {
        return put(name, limit == Integer.MAX_VALUE ? null : Integer.valueOf(limit));
    }

    ConsoleReport lines(String name, List<String> lines) {
        return put(name, new Lines(lines));
    }

    ConsoleReport table(String name, List<ConsoleReport> rows) {
        return table(name, rows.stream(), rows.size());
    }

    /** Adds a table of {@code total} rows, consuming only as many from the stream as will be shown. */
    ConsoleReport table(String name, Stream<ConsoleReport> rows, long total) {
        var shown = rows.limit(MAX_ROWS).toList();
        return put(name, new Table(shown, total - shown.size()));
    }

    static double rounded(double value) {
        return Math.round(value * 100) / 100.0;
    }

    String message() {
        return message;
    }

    boolean isFailure() {
        return failure;
    }

    Map<String, @Nullable Object> values() {
        return values;
    }

    /** Converts the report to plain maps and lists, for JSON output. */
    Map<String, @Nullable Object> toData() {
        var data = new LinkedHashMap<String, @Nullable Object>();
        if (!message.isEmpty()) {
            data.put(failure ? "error" : "message", message);
        }
        values.forEach((name, value) -> {
            if (value instanceof Table table) {
                data.put(name, table.rows().stream().map(ConsoleReport::toData).toList());
                data.put(name + "_omitted", table.omitted());
            } else if (value instanceof Lines lines) {
                data.put(name, lines.lines());
            } else if (value instanceof Described described) {
                data.put(name, described.data());
            } else {
                data.put(name, value instanceof ConsoleReport group ? group.toData() : value);
            }
        });
        return data;
    }
}
