package dev.teem.content.section;

import dev.teem.content.Effect;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.SortedMap;

/** Reads the {@code effects} section of the content YAML, which defines timed effects such as poison. */
final class EffectsSection {
    static final ValueSchema<Effect> REFERENCE = ValueSchemas.reference("effect", Effect.class);

    private static final int MAX_EFFECTS = 16_384;
    private static final int MAX_ADDED = 1_000_000;
    private static final int MAX_FACTOR = 1000;

    private static final SchemaKey<Integer> LASTS =
            SchemaKey.required("lasts", NumberSchemas.time(1), "How long it lasts.");
    private static final SchemaKey<Integer> EVERY =
            SchemaKey.withDefault("every", NumberSchemas.time(1), "1s", "The time between two doses of its damage.");
    private static final SchemaKey<Integer> DAMAGE = SchemaKey.withDefault(
            "damage",
            NumberSchemas.integer(-NumberSchemas.MAX_COUNT, NumberSchemas.MAX_COUNT),
            "0",
            "Periodic damage, which ignores armor and heals if it is negative.");
    private static final SchemaKey<Effect.Amounts> ADD = SchemaKey.withDefault(
            "add", amounts(NumberSchemas.number(-MAX_ADDED, MAX_ADDED), "0"), "{}", "What it adds to stats.");
    private static final SchemaKey<Effect.Amounts> MULTIPLY = SchemaKey.withDefault(
            "multiply",
            amounts(NumberSchemas.number(0, MAX_FACTOR), "1"),
            "{}",
            "What it multiplies stats by, after adding.");

    static final Section<Effect> SECTION = new Section<>(
            "effects",
            "effect",
            Effect.class,
            new ObjectSchema<>(EffectsSection::effect, LASTS, EVERY, DAMAGE, ADD, MULTIPLY),
            "Timed effects, which attacks and hosts apply.");

    private EffectsSection() {}

    static SortedMap<String, Effect> read(YamlValue section) {
        SECTION.checkSize(section, MAX_EFFECTS);
        return SECTION.read(section);
    }

    private static ValueSchema<Effect.Amounts> amounts(ValueSchema<Double> amount, String unchanged) {
        SchemaKey<Double> speed = SchemaKey.withDefault("speed", amount, unchanged, "For the speed.");
        SchemaKey<Double> damage = SchemaKey.withDefault("damage", amount, unchanged, "For the damage of one attack.");
        SchemaKey<Double> armor = SchemaKey.withDefault("armor", amount, unchanged, "For the armor.");
        return new ObjectSchema<>(
                fields -> new Effect.Amounts(fields.get(speed), fields.get(damage), fields.get(armor)),
                speed,
                damage,
                armor);
    }

    private static Effect effect(ParsedFields fields) {
        if (fields.isWritten(EVERY) && fields.get(DAMAGE) == 0) {
            fields.addError(EVERY, "'every' does nothing without 'damage'");
        }
        return new Effect(
                fields.name(),
                fields.get(LASTS),
                fields.get(EVERY),
                fields.get(DAMAGE),
                fields.get(ADD),
                fields.get(MULTIPLY));
    }
}
