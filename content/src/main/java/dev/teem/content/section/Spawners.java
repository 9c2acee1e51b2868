package dev.teem.content.section;

import dev.teem.content.Cell;
import dev.teem.content.Distance;
import dev.teem.content.Range;
import dev.teem.content.Rule;
import dev.teem.content.SpawnerDefinition;
import dev.teem.content.SpawnerDefinition.AroundPlayers;
import dev.teem.content.SpawnerDefinition.Points;
import dev.teem.content.SpawnerDefinition.Policy;
import dev.teem.content.SpawnerDefinition.Region;
import dev.teem.content.SpawnerDefinition.Shape;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Interval;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import java.util.List;
import java.util.Locale;

/** Reads the {@code spawners} section of the content YAML. A spawner keeps an area filled with creatures. */
final class Spawners {
    static final Type<Interval> BAND = Numbers.interval(Numbers.DISTANCE);

    private static final int MAX_EXTENT = 4096;
    private static final double USUAL_MIN_DISTANCE = 16;
    private static final double NONE = Double.POSITIVE_INFINITY;

    private static final Key<Cell> EXTENT = Key.required(
            "extent",
            Types.cell(Numbers.whole(0, MAX_EXTENT), Numbers.whole(0, MAX_EXTENT)),
            "This far each way from the placement.");
    private static final List<Key<Shape>> SHAPES = List.of(
            Key.optional(
                    "region",
                    new Form<Shape>(fields -> new Region(fields.get(EXTENT)), EXTENT),
                    "A box around the placement."),
            Key.optional(
                    "points",
                    Types.distinctList(Types.CELL).<Shape>map(Points::new),
                    "Cells relative to the placement, one creature each."),
            Key.optional(
                    "around_players",
                    new Form<Shape>(fields -> new AroundPlayers()),
                    "The band `distance` around every player."));

    private static final Key<Boolean> ENABLED =
            Key.withDefault("enabled", Types.FLAG, "true", "The console's enable and disable outrank it.");
    private static final Key<Policy> POLICY = Key.withDefault(
            "policy",
            Types.word("ambient", "persistent").map(word -> Policy.valueOf(word.toUpperCase(Locale.ROOT))),
            "ambient",
            "Ambient creatures despawn; persistent ones stay and are saved.");
    private static final Key<Shape> SHAPE = Key.required(
            "shape",
            new Form<>(fields -> fields.exactlyOneOf(SHAPES), SHAPES),
            "One of region, points and around_players.");
    private static final Key<Integer> MAX_ALIVE = Key.required(
            "max_alive", Numbers.COUNT, "The most of its creatures alive at once; per player for around_players.");
    private static final Key<Integer> CADENCE =
            Key.withDefault("cadence", Numbers.time(1), "1s", "The time between turns.");
    private static final Key<Integer> CATCH_UP_MAX =
            Key.withDefault("catch_up_max", Numbers.COUNT, "4", "The most spawns of one turn, but for one whole herd.");
    private static final Key<Range> RESPAWN_DELAY = Key.withDefault(
            "respawn_delay", Numbers.range(Numbers.time(0)), "30s", "How long a killed creature's place stays empty.");
    private static final Key<Interval> DISTANCE = Key.withDefault(
            "distance",
            BAND,
            "{}",
            "Blocks from players; default from 16 to the category's far, or with no max if persistent.");
    private static final Key<Double> LEASH = Key.optional(
            "leash",
            Numbers.DISTANCE,
            "How far its creatures stray from home; default a region's largest extent, otherwise none.");

    static final Section<SpawnerDefinition> SECTION = new Section<>(
            "spawners",
            "spawner",
            SpawnerDefinition.class,
            new Form<>(
                    Spawners::spawner,
                    ENABLED,
                    POLICY,
                    SHAPE,
                    Rules.LIST,
                    MAX_ALIVE,
                    CADENCE,
                    CATCH_UP_MAX,
                    RESPAWN_DELAY,
                    DISTANCE,
                    LEASH),
            "Spawner definitions, which placements put into spaces.");

    private Spawners() {}

    private static SpawnerDefinition spawner(Fields fields) {
        fields.check(Spawners::checkHerdsFit);
        Distance distance = distance(fields);
        Shape shape = fields.get(SHAPE);
        if (shape instanceof AroundPlayers && Double.isInfinite(distance.max())) {
            fields.fault(DISTANCE, "a persistent spawner around players needs a 'distance' with a 'max'");
        }
        double usualLeash = shape instanceof Region region
                ? Math.max(
                        region.extent().y(),
                        Math.max(region.extent().x(), region.extent().z()))
                : NONE;
        return new SpawnerDefinition(
                fields.name(),
                fields.get(ENABLED),
                fields.get(POLICY),
                shape,
                fields.get(Rules.LIST),
                fields.get(MAX_ALIVE),
                fields.get(CADENCE),
                fields.get(CATCH_UP_MAX),
                fields.get(RESPAWN_DELAY),
                distance,
                fields.get(LEASH, usualLeash));
    }

    /**
     * Reports a rule whose smallest herd exceeds {@code max_alive}, and so could never spawn. A {@code max_alive} or a
     * weight of 0 is deliberate, and is not reported.
     */
    private static void checkHerdsFit(Fields fields) {
        int maxAlive = fields.get(MAX_ALIVE);
        for (Rule rule : fields.get(Rules.LIST)) {
            if (maxAlive > 0 && rule.weight() > 0 && rule.herd().min() > maxAlive) {
                fields.fault(
                        MAX_ALIVE,
                        "rule '" + rule.name() + "' has a herd of at least "
                                + rule.herd().min() + ", which exceeds max_alive " + maxAlive);
            }
        }
    }

    private static Distance distance(Fields fields) {
        if (Double.isFinite(fields.get(DISTANCE).max()) || fields.get(POLICY) == Policy.PERSISTENT) {
            return band(fields, DISTANCE, new Distance(USUAL_MIN_DISTANCE, NONE));
        }
        // Use the smallest despawn distance among the rules, so that no creature spawns only to despawn.
        double far = fields.get(Rules.LIST).stream()
                .filter(rule -> rule.weight() > 0)
                .mapToDouble(rule -> rule.category().despawn().far())
                .min()
                .orElseThrow();
        return band(fields, DISTANCE, new Distance(USUAL_MIN_DISTANCE, far));
    }

    /**
     * Reads the distance from players at which creatures spawn. An end that is left out takes its value from
     * {@code usual}.
     */
    static Distance band(Fields fields, Key<Interval> key, Distance usual) {
        Interval given = fields.get(key);
        double min = Double.isFinite(given.min()) ? given.min() : usual.min();
        double max = Double.isFinite(given.max()) ? given.max() : usual.max();
        if (min > max) {
            fields.fault(
                    key,
                    "distance.min (" + show(min, given.min()) + ") is above distance.max (" + show(max, given.max())
                            + ")");
        }
        return new Distance(min, max);
    }

    private static String show(double end, double given) {
        return Numbers.show(end) + (Double.isFinite(given) ? "" : " by default");
    }
}
