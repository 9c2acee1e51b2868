package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.Range;
import dev.teem.content.Rule;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Types;
import java.util.List;

/** Reads the {@code rules} section of the content YAML, which says what spawns under which conditions. */
final class Rules {
    /** The {@code rules} key of a spawner or a director. */
    static final Key<List<Rule>> LIST = Key.required(
            "rules",
            Types.distinctList(Types.reference("rule", Rule.class))
                    .where(
                            rules -> rules.stream().anyMatch(rule -> rule.weight() > 0),
                            rules -> "the weights of these rules are all zero, so none can be drawn"),
            "One is drawn for each turn, in proportion to its weight.");

    private static final Key<Archetype> ARCHETYPE = Key.required(
            "archetype",
            Archetypes.REFERENCE.where(
                    archetype -> archetype.category() != null,
                    archetype -> "archetype '" + archetype.name() + "' needs a 'category', since a rule names it"),
            "What to spawn.");
    private static final Key<Double> WEIGHT = Key.withDefault(
            "weight", Numbers.number(0, Numbers.MAX_COUNT), "1", "Its share of the draws; 0 is never drawn.");
    private static final Key<Range> HERD =
            Key.withDefault("herd", Numbers.range(Numbers.whole(1, 1000)), "1", "How many spawn together.");
    private static final Key<Condition> CONDITIONS =
            Key.optional("conditions", Conditions.TYPE, "Where it may spawn; default everywhere.");

    static final Section<Rule> SECTION = new Section<>(
            "rules",
            "rule",
            Rule.class,
            new Form<>(Rules::rule, ARCHETYPE, WEIGHT, HERD, CONDITIONS),
            "What spawns under which conditions.");

    private Rules() {}

    private static Rule rule(Fields fields) {
        return new Rule(
                fields.name(),
                fields.get(ARCHETYPE),
                fields.get(WEIGHT),
                fields.get(HERD),
                fields.get(CONDITIONS, Condition.ALWAYS));
    }
}
