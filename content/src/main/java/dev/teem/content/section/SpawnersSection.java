package dev.teem.content.section;

import dev.teem.content.Cell;
import dev.teem.content.Range;
import dev.teem.content.SpawnDistance;
import dev.teem.content.SpawnRule;
import dev.teem.content.SpawnerDefinition;
import dev.teem.content.SpawnerDefinition.AroundPlayers;
import dev.teem.content.SpawnerDefinition.CrowdScaling;
import dev.teem.content.SpawnerDefinition.Points;
import dev.teem.content.SpawnerDefinition.Policy;
import dev.teem.content.SpawnerDefinition.Region;
import dev.teem.content.SpawnerDefinition.Shape;
import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** Reads the {@code spawners} section of the content YAML. A spawner keeps an area filled with creatures. */
final class SpawnersSection {
    static final ValueSchema<Interval> SPAWN_BAND = NumberSchemas.interval(NumberSchemas.DISTANCE);

    private static final int MAX_EXTENT = 4096;
    private static final double DEFAULT_MIN_DISTANCE = 16;
    private static final double UNLIMITED = Double.POSITIVE_INFINITY;

    private static final SchemaKey<Cell> EXTENT = SchemaKey.required(
            "extent",
            ValueSchemas.cell(NumberSchemas.integer(0, MAX_EXTENT), NumberSchemas.integer(0, MAX_EXTENT)),
            "This far each way from the placement.");
    private static final List<SchemaKey<Shape>> SHAPES = List.of(
            SchemaKey.optional(
                    "region",
                    new ObjectSchema<Shape>(fields -> new Region(fields.get(EXTENT)), EXTENT),
                    "A box around the placement."),
            SchemaKey.optional(
                    "points",
                    ValueSchemas.distinctList(ValueSchemas.CELL).<Shape>map(Points::new),
                    "Cells relative to the placement, one creature each."),
            SchemaKey.optional(
                    "around_players",
                    new ObjectSchema<Shape>(fields -> new AroundPlayers()),
                    "The band `distance` around every player."));

    private static final SchemaKey<Boolean> ENABLED = SchemaKey.withDefault(
            "enabled", ValueSchemas.BOOLEAN, "true", "The console's enable and disable outrank it.");
    private static final SchemaKey<Policy> POLICY = SchemaKey.withDefault(
            "policy",
            ValueSchemas.constantOf(Policy.class),
            "ambient",
            "Ambient creatures despawn; persistent ones stay and are saved.");
    private static final SchemaKey<Shape> SHAPE = SchemaKey.required(
            "shape",
            new ObjectSchema<>(fields -> fields.exactlyOneOf(SHAPES), SHAPES),
            "One of region, points and around_players.");
    private static final SchemaKey<Integer> MAX_ALIVE = SchemaKey.required(
            "max_alive",
            NumberSchemas.COUNT,
            "The most of its creatures alive at once; per player for around_players.");
    private static final SchemaKey<Integer> CADENCE =
            SchemaKey.withDefault("cadence", NumberSchemas.time(1), "1s", "The time between turns.");
    private static final SchemaKey<Integer> CATCH_UP_MAX = SchemaKey.withDefault(
            "catch_up_max",
            NumberSchemas.COUNT,
            "4",
            "The most creatures that one attempt spawns. A single herd may be larger.");
    private static final SchemaKey<Range> RESPAWN_DELAY = SchemaKey.withDefault(
            "respawn_delay",
            NumberSchemas.range(NumberSchemas.time(0)),
            "30s",
            "How long a killed creature's place stays empty.");
    private static final SchemaKey<Interval> DISTANCE = SchemaKey.withDefault(
            "distance",
            SPAWN_BAND,
            "{}",
            "How far from players it spawns, in blocks. The default min is 16. The default max is the category's far distance, or none for persistent creatures.");
    private static final SchemaKey<Double> LEASH = SchemaKey.optional(
            "leash",
            NumberSchemas.DISTANCE,
            "How far its creatures stray from home; default a region's largest extent, otherwise none.");

    private static final SchemaKey<Integer> CROWD_PLAYERS =
            SchemaKey.required("players", NumberSchemas.POSITIVE, "Up to this many players, the delay is unchanged.");
    private static final SchemaKey<Double> CROWD_FLOOR = SchemaKey.withDefault(
            "floor", NumberSchemas.FRACTION, "0", "The smallest share of the delay that is left.");
    private static final SchemaKey<CrowdScaling> CROWD_SCALING = SchemaKey.optional(
            "crowd_scaling",
            new ObjectSchema<>(
                    fields -> new CrowdScaling(fields.get(CROWD_PLAYERS), fields.get(CROWD_FLOOR)),
                    CROWD_PLAYERS,
                    CROWD_FLOOR),
            "Shortens the respawn delay when many players are near.");

    static final Section<SpawnerDefinition> SECTION = new Section<>(
            "spawners",
            "spawner",
            SpawnerDefinition.class,
            new ObjectSchema<>(
                    SpawnersSection::spawner,
                    ENABLED,
                    POLICY,
                    SHAPE,
                    RulesSection.LIST,
                    MAX_ALIVE,
                    CADENCE,
                    CATCH_UP_MAX,
                    RESPAWN_DELAY,
                    DISTANCE,
                    LEASH,
                    CROWD_SCALING),
            "Spawner definitions, which placements put into spaces.");

    private SpawnersSection() {}

    private static SpawnerDefinition spawner(ParsedFields fields) {
        fields.check(SpawnersSection::checkHerdsFit);
        SpawnDistance distance = distance(fields);
        Shape shape = fields.get(SHAPE);
        if (shape instanceof AroundPlayers && Double.isInfinite(distance.max())) {
            fields.addError(DISTANCE, "a persistent spawner around players needs a 'distance' with a 'max'");
        }
        double usualLeash = shape instanceof Region region
                ? Math.max(
                        region.extent().y(),
                        Math.max(region.extent().x(), region.extent().z()))
                : UNLIMITED;
        return new SpawnerDefinition(
                fields.name(),
                fields.get(ENABLED),
                fields.get(POLICY),
                shape,
                fields.get(RulesSection.LIST),
                fields.get(MAX_ALIVE),
                fields.get(CADENCE),
                fields.get(CATCH_UP_MAX),
                fields.get(RESPAWN_DELAY),
                distance,
                fields.get(LEASH, usualLeash),
                fields.find(CROWD_SCALING));
    }

    /**
     * Reports a rule whose smallest herd exceeds {@code max_alive}, and so could never spawn. A {@code max_alive} or a
     * weight of 0 is deliberate, and is not reported.
     */
    private static void checkHerdsFit(ParsedFields fields) {
        int maxAlive = fields.get(MAX_ALIVE);
        for (SpawnRule rule : fields.get(RulesSection.LIST)) {
            if (maxAlive > 0 && rule.weight() > 0 && rule.herd().min() > maxAlive) {
                fields.addError(
                        MAX_ALIVE,
                        "rule '" + rule.name() + "' has a herd of at least "
                                + rule.herd().min() + ", which exceeds max_alive " + maxAlive);
            }
        }
    }

    private static SpawnDistance distance(ParsedFields fields) {
        if (Double.isFinite(fields.get(DISTANCE).max()) || fields.get(POLICY) == Policy.PERSISTENT) {
            return readSpawnBand(fields, DISTANCE, new SpawnDistance(DEFAULT_MIN_DISTANCE, UNLIMITED));
        }
        // Use the smallest despawn distance among the rules, so that no creature spawns only to despawn.
        double far = fields.get(RulesSection.LIST).stream()
                .filter(rule -> rule.weight() > 0)
                .mapToDouble(rule -> rule.category().despawn().far())
                .min()
                .orElseThrow();
        return readSpawnBand(fields, DISTANCE, new SpawnDistance(DEFAULT_MIN_DISTANCE, far));
    }

    /**
     * Reads the distance from players at which creatures spawn. An end that is left out takes its value from
     * {@code usual}.
     */
    static SpawnDistance readSpawnBand(ParsedFields fields, SchemaKey<Interval> key, SpawnDistance usual) {
        Interval given = fields.get(key);
        double min = Double.isFinite(given.min()) ? given.min() : usual.min();
        double max = Double.isFinite(given.max()) ? given.max() : usual.max();
        if (min > max) {
            fields.addError(
                    key,
                    "distance.min (" + formatBound(min, given.min()) + ") is above distance.max ("
                            + formatBound(max, given.max()) + ")");
        }
        return new SpawnDistance(min, max);
    }

    private static String formatBound(double end, double given) {
        return NumberSchemas.format(end) + (Double.isFinite(given) ? "" : " by default");
    }
}
