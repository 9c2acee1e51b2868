package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.Archetype.Drop;
import dev.teem.content.Archetype.Variant;
import dev.teem.content.Category;
import dev.teem.content.Range;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Json;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** Reads the {@code archetypes} section of the content YAML, which defines the kinds of creature. */
final class ArchetypesSection {
    static final ValueSchema<Archetype> REFERENCE = ValueSchemas.reference("archetype", Archetype.class);
    static final ValueSchema<Double> BLOCKS_PER_SECOND = NumberSchemas.number(0, 1_000_000);
    static final ValueSchema<Double> REACH = NumberSchemas.number(0, 4096);

    private static final ValueSchema<String> BEHAVIOR_NAME =
            ValueSchema.of(Json.object("$ref", "#/definitions/behavior"), ValueSchemas.nameOf("behavior")::read);
    private static final ValueSchema<Double> LENGTH = NumberSchemas.number(0.01, 32);

    private static final SchemaKey<Double> WIDTH =
            SchemaKey.withDefault("width", LENGTH, "1", "In blocks, along both x and z.");
    private static final SchemaKey<Double> HEIGHT = SchemaKey.withDefault("height", LENGTH, "1", "In blocks.");

    private static final SchemaKey<String> ITEM = SchemaKey.required("item", ValueSchemas.NAME, "Any name.");
    private static final SchemaKey<Range> COUNT = SchemaKey.withDefault(
            "count", NumberSchemas.range(NumberSchemas.integer(0, 1_000_000)), "1", "How many the drop holds.");
    private static final SchemaKey<Double> CHANCE =
            SchemaKey.withDefault("chance", NumberSchemas.FRACTION, "1", "The chance that a death leaves it.");
    private static final SchemaKey<Integer> LIFETIME =
            SchemaKey.withDefault("lifetime", NumberSchemas.time(1), "5m", "How long it lies.");

    private static final SchemaKey<String> NAME =
            SchemaKey.required("name", ValueSchemas.NAME, "What clients are told.");
    private static final SchemaKey<Condition> CONDITIONS =
            SchemaKey.optional("conditions", Conditions.SCHEMA, "Where it fits; default everywhere.");

    private static final SchemaKey<Category> CATEGORY = SchemaKey.optional(
            "category", ValueSchemas.reference("category", Category.class), "Needed if a rule names this archetype.");
    private static final SchemaKey<ParsedFields> SIZE =
            SchemaKey.withDefault("size", new ObjectSchema<>(fields -> fields, WIDTH, HEIGHT), "{}", "Its body.");
    private static final SchemaKey<Integer> HEALTH =
            SchemaKey.withDefault("health", NumberSchemas.POSITIVE, "10", "Full health.");
    private static final SchemaKey<Double> SPEED =
            SchemaKey.withDefault("speed", BLOCKS_PER_SECOND, "2", "Blocks a second.");
    private static final SchemaKey<Integer> DAMAGE =
            SchemaKey.withDefault("damage", NumberSchemas.COUNT, "1", "Of one attack.");
    private static final SchemaKey<Double> SENSES =
            SchemaKey.withDefault("senses", REACH, "16", "How far it notices players and drops, in blocks.");
    private static final SchemaKey<String> BEHAVIOR =
            SchemaKey.withDefault("behavior", BEHAVIOR_NAME, "wander", "What it does.");
    private static final SchemaKey<Range> REST = SchemaKey.withDefault(
            "rest", NumberSchemas.range(NumberSchemas.time(0)), "{min: 1s, max: 5s}", "The pause between walks.");
    private static final SchemaKey<Double> ROAM =
            SchemaKey.withDefault("roam", REACH, "16", "The farthest goal of one walk, in blocks.");
    private static final SchemaKey<Integer> RESERVABLE = SchemaKey.withDefault(
            "reservable", NumberSchemas.POSITIVE, "1", "How many may hold a claim on it at once.");
    private static final SchemaKey<String> TAME_WITH =
            SchemaKey.optional("tame_with", ValueSchemas.NAME, "The item that tames it; default none does.");
    private static final SchemaKey<String> TAMED_BEHAVIOR =
            SchemaKey.withDefault("tamed_behavior", BEHAVIOR_NAME, "fetch", "Its behavior once tamed.");
    private static final SchemaKey<Integer> CORPSE =
            SchemaKey.withDefault("corpse", NumberSchemas.time(0), "5s", "How long its corpse lies.");
    private static final SchemaKey<List<Drop>> DROPS = SchemaKey.withDefault(
            "drops",
            ValueSchemas.list(new ObjectSchema<>(ArchetypesSection::drop, ITEM, COUNT, CHANCE, LIFETIME)),
            "[]",
            "What its death leaves.");
    private static final SchemaKey<List<Variant>> VARIANTS = SchemaKey.withDefault(
            "variants",
            ValueSchemas.list(new ObjectSchema<>(ArchetypesSection::variant, NAME, CONDITIONS)),
            "[]",
            "It spawns as the first that fits its cell.");

    static final Section<Archetype> SECTION = new Section<>(
            "archetypes",
            "archetype",
            Archetype.class,
            new ObjectSchema<>(
                    ArchetypesSection::archetype,
                    CATEGORY,
                    SIZE,
                    HEALTH,
                    SPEED,
                    DAMAGE,
                    SENSES,
                    BEHAVIOR,
                    REST,
                    ROAM,
                    RESERVABLE,
                    TAME_WITH,
                    TAMED_BEHAVIOR,
                    CORPSE,
                    DROPS,
                    VARIANTS),
            "The kinds of creature.");

    private ArchetypesSection() {}

    private static Archetype archetype(ParsedFields fields) {
        ParsedFields size = fields.get(SIZE);
        return new Archetype(
                fields.name(),
                fields.find(CATEGORY),
                size.get(WIDTH),
                size.get(HEIGHT),
                fields.get(HEALTH),
                fields.get(SPEED),
                fields.get(DAMAGE),
                fields.get(SENSES),
                fields.get(BEHAVIOR),
                fields.get(REST),
                fields.get(ROAM),
                fields.get(RESERVABLE),
                fields.find(TAME_WITH),
                fields.get(TAMED_BEHAVIOR),
                fields.get(CORPSE),
                fields.get(DROPS),
                fields.get(VARIANTS));
    }

    private static Drop drop(ParsedFields fields) {
        return new Drop(fields.get(ITEM), fields.get(COUNT), fields.get(CHANCE), fields.get(LIFETIME));
    }

    private static Variant variant(ParsedFields fields) {
        return new Variant(fields.get(NAME), fields.get(CONDITIONS, Condition.ALWAYS));
    }
}
