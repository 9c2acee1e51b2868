package dev.teem.server.core.population;

import dev.teem.content.Rule;
import dev.teem.server.core.base.Dice;
import java.util.List;

/** Picks a spawn rule at random, using the weights from the content. */
final class Draws {
    private Draws() {}

    /** Picks a rule with a probability proportional to its weight. At least one weight must be above 0. */
    static Rule rule(List<Rule> rules, Dice dice) {
        double total = 0;
        for (var rule : rules) {
            total += rule.weight();
        }
        double left = dice.fraction() * total;
        var drawn = rules.get(0);
        for (var rule : rules) {
            if (rule.weight() > 0 && left >= 0) {
                drawn = rule;
                left -= rule.weight();
            }
        }
        return drawn;
    }
}
