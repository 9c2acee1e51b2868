package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.Archetype.Drop;
import dev.teem.content.Archetype.Variant;
import dev.teem.content.Category;
import dev.teem.content.Range;
import dev.teem.content.condition.Condition;
import dev.teem.content.condition.Conditions;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Json;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import java.util.List;

/** Reads the {@code archetypes} section of the content YAML, which defines the kinds of creature. */
final class Archetypes {
    static final Type<Archetype> REFERENCE = Types.reference("archetype", Archetype.class);
    static final Type<Double> BLOCKS_A_SECOND = Numbers.number(0, 1_000_000);
    static final Type<Double> REACH = Numbers.number(0, 4096);

    private static final Type<String> BEHAVIOR_NAME =
            Type.of(Json.object("$ref", "#/definitions/behavior"), Types.nameOf("behavior")::read);
    private static final Type<Double> LENGTH = Numbers.number(0.01, 32);

    private static final Key<Double> WIDTH = Key.withDefault("width", LENGTH, "1", "In blocks, along both x and z.");
    private static final Key<Double> HEIGHT = Key.withDefault("height", LENGTH, "1", "In blocks.");

    private static final Key<String> ITEM = Key.required("item", Types.NAME, "Any name.");
    private static final Key<Range> COUNT =
            Key.withDefault("count", Numbers.range(Numbers.whole(0, 1_000_000)), "1", "How many the drop holds.");
    private static final Key<Double> CHANCE =
            Key.withDefault("chance", Numbers.SHARE, "1", "The chance that a death leaves it.");
    private static final Key<Integer> LIFETIME =
            Key.withDefault("lifetime", Numbers.time(1), "5m", "How long it lies.");

    private static final Key<String> NAME = Key.required("name", Types.NAME, "What clients are told.");
    private static final Key<Condition> CONDITIONS =
            Key.optional("conditions", Conditions.TYPE, "Where it fits; default everywhere.");

    private static final Key<Category> CATEGORY = Key.optional(
            "category", Types.reference("category", Category.class), "Needed if a rule names this archetype.");
    private static final Key<Fields> SIZE =
            Key.withDefault("size", new Form<>(fields -> fields, WIDTH, HEIGHT), "{}", "Its body.");
    private static final Key<Integer> HEALTH = Key.withDefault("health", Numbers.POSITIVE, "10", "Full health.");
    private static final Key<Double> SPEED = Key.withDefault("speed", BLOCKS_A_SECOND, "2", "Blocks a second.");
    private static final Key<Integer> DAMAGE = Key.withDefault("damage", Numbers.COUNT, "1", "Of one attack.");
    private static final Key<Double> SENSES =
            Key.withDefault("senses", REACH, "16", "How far it notices players and drops, in blocks.");
    private static final Key<String> BEHAVIOR = Key.withDefault("behavior", BEHAVIOR_NAME, "wander", "What it does.");
    private static final Key<Range> REST =
            Key.withDefault("rest", Numbers.range(Numbers.time(0)), "{min: 1s, max: 5s}", "The pause between walks.");
    private static final Key<Double> ROAM =
            Key.withDefault("roam", REACH, "16", "The farthest goal of one walk, in blocks.");
    private static final Key<Integer> RESERVABLE =
            Key.withDefault("reservable", Numbers.POSITIVE, "1", "How many may hold a claim on it at once.");
    private static final Key<String> TAME_WITH =
            Key.optional("tame_with", Types.NAME, "The item that tames it; default none does.");
    private static final Key<String> TAMED_BEHAVIOR =
            Key.withDefault("tamed_behavior", BEHAVIOR_NAME, "fetch", "Its behavior once tamed.");
    private static final Key<Integer> CORPSE =
            Key.withDefault("corpse", Numbers.time(0), "5s", "How long its corpse lies.");
    private static final Key<List<Drop>> DROPS = Key.withDefault(
            "drops",
            Types.list(new Form<>(Archetypes::drop, ITEM, COUNT, CHANCE, LIFETIME)),
            "[]",
            "What its death leaves.");
    private static final Key<List<Variant>> VARIANTS = Key.withDefault(
            "variants",
            Types.list(new Form<>(Archetypes::variant, NAME, CONDITIONS)),
            "[]",
            "It spawns as the first that fits its cell.");

    static final Section<Archetype> SECTION = new Section<>(
            "archetypes",
            "archetype",
            Archetype.class,
            new Form<>(
                    Archetypes::archetype,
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

    private Archetypes() {}

    private static Archetype archetype(Fields fields) {
        Fields size = fields.get(SIZE);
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

    private static Drop drop(Fields fields) {
        return new Drop(fields.get(ITEM), fields.get(COUNT), fields.get(CHANCE), fields.get(LIFETIME));
    }

    private static Variant variant(Fields fields) {
        return new Variant(fields.get(NAME), fields.get(CONDITIONS, Condition.ALWAYS));
    }
}
