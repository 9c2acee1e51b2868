package dev.teem.server.core.population.search;

import dev.teem.content.Cell;
import dev.teem.content.SpawnRule;
import dev.teem.server.core.base.Trace;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The trace entry for one spawn attempt (a turn) of a spawner or a director.
 *
 * @param drawn the spawn rule that was picked
 * @param rules the rules that could have been picked, with their weights
 * @param queued how many creatures were queued
 * @param counts how many cells were rejected, by reason
 * @param samples the most recently rejected cells; {@code counts} covers all rejections
 */
public record TurnReport(
        SpawnRule drawn, List<SpawnRule> rules, int queued, Map<RejectionDetail, Integer> counts, List<Sample> samples)
        implements Trace.Decision {
    public static final int MAX_SAMPLES = 8;

    /** A rejected cell and the reason. */
    public record Sample(Cell cell, RejectionDetail reason) {}

    @Override
    public String describe() {
        var weights = new StringJoiner(", ");
        rules.forEach(rule -> weights.add(rule.name() + " " + plain(rule.weight())));
        var cells = new StringJoiner(", ", ", such as ", "").setEmptyValue("");
        samples.forEach(sample -> cells.add(sample.cell + " " + sample.reason));
        return "drew " + drawn.name() + " from weights " + weights + "; queued " + queued + "; " + describe(counts)
                + cells;
    }

    /** Formats the rejection counts as text, largest first. */
    static String describe(Map<RejectionDetail, Integer> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<RejectionDetail, Integer>comparingByValue().reversed())
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.collectingAndThen(
                        Collectors.joining(", "),
                        all -> all.isEmpty() ? "no cell turned down" : "cells turned down: " + all));
    }

    private static String plain(double weight) {
        return BigDecimal.valueOf(weight).stripTrailingZeros().toPlainString();
    }
}
