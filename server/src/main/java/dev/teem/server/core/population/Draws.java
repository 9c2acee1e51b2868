package dev.teem.server.core.population;

import dev.teem.content.Rule;
import dev.teem.server.core.base.Dice;
import java.util.List;

/** The chances that a designer sets. */
final class Draws {
    private Draws() {}

    /** One of the rules, in proportion to weight. At least one weight is above 0. */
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
