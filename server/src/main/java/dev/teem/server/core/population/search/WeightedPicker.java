package dev.teem.server.core.population.search;

import dev.teem.content.SpawnRule;
import dev.teem.server.core.base.SeededRandom;
import java.util.List;

/** Picks a spawn rule at random, using the weights from the content. */
public final class WeightedPicker {
    private WeightedPicker() {}

    /** Picks a rule with a probability proportional to its weight. At least one weight must be above 0. */
    public static SpawnRule pickRule(List<SpawnRule> rules, SeededRandom random) {
        double total = 0;
        for (var rule : rules) {
            total += rule.weight();
        }
        double remainingWeight = random.nextDouble() * total;
        var drawn = rules.get(0);
        for (var rule : rules) {
            if (rule.weight() > 0 && remainingWeight >= 0) {
                drawn = rule;
                remainingWeight -= rule.weight();
            }
        }
        return drawn;
    }
}
