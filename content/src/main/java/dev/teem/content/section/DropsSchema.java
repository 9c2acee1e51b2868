package dev.teem.content.section;

import dev.teem.content.LootEntry;
import dev.teem.content.Range;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** Reads the {@code drops} of an archetype or a variant. */
final class DropsSchema {
    private static final int MAX_CHOICES = 4096;

    private static final SchemaKey<Range> COUNT = SchemaKey.withDefault(
            "count", NumberSchemas.range(NumberSchemas.integer(0, 1_000_000)), "1", "How many the drop holds.");
    private static final SchemaKey<String> CHOICE_ITEM = SchemaKey.required("item", ValueSchemas.NAME, "Any name.");
    private static final SchemaKey<Double> WEIGHT = SchemaKey.withDefault(
            "weight",
            NumberSchemas.number(0, NumberSchemas.MAX_COUNT),
            "1",
            "Its share of the draws; 0 is never drawn.");

    private static final SchemaKey<String> ITEM =
            SchemaKey.optional("item", ValueSchemas.NAME, "Any name. A drop has either this or one_of.");
    private static final SchemaKey<List<LootEntry.Choice>> ONE_OF = SchemaKey.optional(
            "one_of",
            ValueSchemas.boundedList(
                            new ObjectSchema<>(DropsSchema::choice, CHOICE_ITEM, COUNT, WEIGHT), MAX_CHOICES, "item")
                    .map(choices -> choices.stream()
                            .filter(choice -> choice.weight() > 0)
                            .toList())
                    .where(
                            choices -> !choices.isEmpty(),
                            choices -> "the weights of these items are all zero, so none can be drawn"),
            "Items of which one is drawn, in proportion to its weight.");
    private static final SchemaKey<Double> CHANCE =
            SchemaKey.withDefault("chance", NumberSchemas.FRACTION, "1", "The chance that a death leaves it.");
    private static final SchemaKey<Integer> LIFETIME =
            SchemaKey.withDefault("lifetime", NumberSchemas.time(1), "5m", "How long it lies.");

    static final ValueSchema<List<LootEntry>> LIST = ValueSchemas.list(
                    new ObjectSchema<>(DropsSchema::drop, ITEM, COUNT, ONE_OF, CHANCE, LIFETIME))
            .map(List::copyOf);

    private DropsSchema() {}

    private static LootEntry.Choice choice(ParsedFields fields) {
        return new LootEntry.Choice(fields.get(CHOICE_ITEM), fields.get(COUNT), fields.get(WEIGHT));
    }

    private static LootEntry drop(ParsedFields fields) {
        return new LootEntry(choices(fields), fields.get(CHANCE), fields.get(LIFETIME));
    }

    private static List<LootEntry.Choice> choices(ParsedFields fields) {
        String item = fields.find(ITEM);
        List<LootEntry.Choice> oneOf = fields.find(ONE_OF);
        if (oneOf != null) {
            if (item != null) {
                throw fields.refuse(ONE_OF, "'item' and 'one_of' exclude each other");
            }
            if (fields.isWritten(COUNT)) {
                throw fields.refuse(COUNT, "'count' does nothing beside 'one_of'; give each of its items a count");
            }
            return oneOf;
        }
        if (item == null) {
            fields.requireKnownKeys();
            throw fields.refuse(ITEM, "'drops' needs 'item' or 'one_of'");
        }
        return List.of(new LootEntry.Choice(item, fields.get(COUNT), 1));
    }
}
