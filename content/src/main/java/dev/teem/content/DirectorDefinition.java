package dev.teem.content;

import java.util.List;

/** Paces waves for the players of a space. {@code maxAlive} is per cycle, and {@code peak} an intensity up to 1. */
public record DirectorDefinition(
        String name,
        String space,
        List<Rule> rules,
        int maxAlive,
        Range wave,
        Range waveEveryTicks,
        Distance distance,
        double peak,
        Range sustainTicks,
        Range relaxTicks,
        int drainTicks) {

    public DirectorDefinition {
        rules = List.copyOf(rules);
    }
}
