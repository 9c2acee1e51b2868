package dev.teem.server.core.population;

import dev.teem.content.Cell;
import dev.teem.content.Rule;
import dev.teem.server.core.base.Trace;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * What one turn of a spawner or a director decided.
 *
 * @param rules those drawn from, with their weights
 * @param samples the last of the cells that were turned down; {@code counts} has them all
 */
public record TurnReport(Rule drawn, List<Rule> rules, int queued, Map<Reason, Integer> counts, List<Sample> samples)
        implements Trace.Decision {
    static final int MOST_SAMPLES = 8;

    /** A cell that was turned down. */
    public record Sample(Cell cell, Reason reason) {}

    @Override
    public String describe() {
        var weights = new StringJoiner(", ");
        rules.forEach(rule -> weights.add(rule.name() + " " + plain(rule.weight())));
        var cells = new StringJoiner(", ", ", such as ", "").setEmptyValue("");
        samples.forEach(sample -> cells.add(sample.cell + " " + sample.reason));
        return "drew " + drawn.name() + " from weights " + weights + "; queued " + queued + "; " + describe(counts)
                + cells;
    }

    /** The counts in words, the largest first. */
    static String describe(Map<Reason, Integer> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<Reason, Integer>comparingByValue().reversed())
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.collectingAndThen(
                        Collectors.joining(", "),
                        all -> all.isEmpty() ? "no cell turned down" : "cells turned down: " + all));
    }

    private static String plain(double weight) {
        return java.math.BigDecimal.valueOf(weight).stripTrailingZeros().toPlainString();
    }
}
