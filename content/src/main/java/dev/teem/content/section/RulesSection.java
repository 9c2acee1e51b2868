package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.Range;
import dev.teem.content.SpawnRule;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** Reads the {@code rules} section of the content YAML, which says what spawns under which conditions. */
final class RulesSection {
    /** The {@code rules} key of a spawner or a director. */
    static final SchemaKey<List<SpawnRule>> LIST = SchemaKey.required(
            "rules",
            ValueSchemas.distinctList(ValueSchemas.reference("rule", SpawnRule.class))
                    .where(
                            rules -> rules.stream().anyMatch(rule -> rule.weight() > 0),
                            rules -> "the weights of these rules are all zero, so none can be drawn"),
            "One is drawn for each turn, in proportion to its weight.");

    private static final SchemaKey<Archetype> ARCHETYPE = SchemaKey.required(
            "archetype",
            ArchetypesSection.REFERENCE.where(
                    archetype -> archetype.category() != null,
                    archetype -> "archetype '" + archetype.name() + "' needs a 'category', since a rule names it"),
            "What to spawn.");
    private static final SchemaKey<Double> WEIGHT = SchemaKey.withDefault(
            "weight",
            NumberSchemas.number(0, NumberSchemas.MAX_COUNT),
            "1",
            "Its share of the draws; 0 is never drawn.");
    private static final SchemaKey<Range> HERD = SchemaKey.withDefault(
            "herd", NumberSchemas.range(NumberSchemas.integer(1, 1000)), "1", "How many spawn together.");
    private static final SchemaKey<Condition> CONDITIONS =
            SchemaKey.optional("conditions", Conditions.SPAWN.schema(), "Where it may spawn; default everywhere.");

    static final Section<SpawnRule> SECTION = new Section<>(
            "rules",
            "rule",
            SpawnRule.class,
            new ObjectSchema<>(RulesSection::rule, ARCHETYPE, WEIGHT, HERD, CONDITIONS),
            "What spawns under which conditions.");

    private RulesSection() {}

    private static SpawnRule rule(ParsedFields fields) {
        return new SpawnRule(
                fields.name(),
                fields.get(ARCHETYPE),
                fields.get(WEIGHT),
                fields.get(HERD),
                fields.get(CONDITIONS, Condition.ALWAYS));
    }
}
