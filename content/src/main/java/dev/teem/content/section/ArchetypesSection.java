package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.BehaviorDefinition;
import dev.teem.content.Category;
import dev.teem.content.Range;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code archetypes} section of the content YAML, which defines the kinds of creature. */
final class ArchetypesSection {
    static final ValueSchema<Archetype> REFERENCE = ValueSchemas.reference("archetype", Archetype.class);

    private static final ValueSchema<Double> LENGTH = NumberSchemas.number(0.01, 32);

    private static final SchemaKey<Double> WIDTH =
            SchemaKey.withDefault("width", LENGTH, "1", "In blocks, along both x and z.");
    private static final SchemaKey<Double> HEIGHT = SchemaKey.withDefault("height", LENGTH, "1", "In blocks.");

    private static final SchemaKey<Category> CATEGORY = SchemaKey.optional(
            "category", ValueSchemas.reference("category", Category.class), "Needed if a rule names this archetype.");
    private static final SchemaKey<ParsedFields> SIZE =
            SchemaKey.withDefault("size", new ObjectSchema<>(fields -> fields, WIDTH, HEIGHT), "{}", "Its body.");
    private static final SchemaKey<Double> SENSES = SchemaKey.withDefault(
            "senses", NumberSchemas.REACH, "16", "How far it notices players, creatures and drops, in blocks.");
    private static final SchemaKey<BehaviorDefinition> BEHAVIOR =
            SchemaKey.withDefault("behavior", BehaviorsSection.REFERENCE, "wander", "What it does.");
    private static final SchemaKey<Range> REST = SchemaKey.withDefault(
            "rest", NumberSchemas.range(NumberSchemas.time(0)), "{min: 1s, max: 5s}", "The pause between walks.");
    private static final SchemaKey<Double> ROAM =
            SchemaKey.withDefault("roam", NumberSchemas.REACH, "16", "The farthest goal of one walk, in blocks.");
    private static final SchemaKey<Integer> RESERVABLE = SchemaKey.withDefault(
            "reservable", NumberSchemas.POSITIVE, "1", "How many may hold a claim on it at once.");
    private static final SchemaKey<String> TAME_WITH =
            SchemaKey.optional("tame_with", ValueSchemas.NAME, "The item that tames it; default none does.");
    private static final SchemaKey<BehaviorDefinition> TAMED_BEHAVIOR =
            SchemaKey.withDefault("tamed_behavior", BehaviorsSection.REFERENCE, "fetch", "Its behavior once tamed.");
    private static final SchemaKey<Integer> CORPSE =
            SchemaKey.withDefault("corpse", NumberSchemas.time(0), "5s", "How long its corpse lies.");

    static final Section<Archetype> SECTION = new Section<>(
            "archetypes",
            "archetype",
            Archetype.class,
            new ObjectSchema<>(ArchetypesSection::archetype, keys()),
            "The kinds of creature.");

    private ArchetypesSection() {}

    private static List<SchemaKey<?>> keys() {
        var keys = new ArrayList<SchemaKey<?>>(
                List.of(CATEGORY, SIZE, SENSES, BEHAVIOR, REST, ROAM, RESERVABLE, TAME_WITH, TAMED_BEHAVIOR, CORPSE));
        keys.addAll(TraitKeys.KEYS);
        keys.addAll(CombatKeys.KEYS);
        keys.addAll(MovementKeys.KEYS);
        return keys;
    }

    private static Archetype archetype(ParsedFields fields) {
        CombatKeys.check(fields);
        MovementKeys.check(fields);
        ParsedFields size = fields.get(SIZE);
        return new Archetype(
                fields.name(),
                fields.find(CATEGORY),
                size.get(WIDTH),
                size.get(HEIGHT),
                TraitKeys.traits(fields),
                fields.get(SENSES),
                fields.get(BEHAVIOR),
                fields.get(REST),
                fields.get(ROAM),
                fields.get(RESERVABLE),
                fields.find(TAME_WITH),
                fields.get(TAMED_BEHAVIOR),
                fields.get(CORPSE),
                TraitKeys.variants(fields),
                CombatKeys.read(fields, size.get(WIDTH)),
                MovementKeys.read(fields));
    }
}
