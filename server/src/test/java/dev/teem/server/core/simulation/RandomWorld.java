package dev.teem.server.core.simulation;

import static dev.teem.server.core.simulation.RandomSizes.MAX_BODY;
import static dev.teem.server.core.simulation.RandomSizes.MAX_COUNT;
import static dev.teem.server.core.simulation.RandomSizes.MAX_DISTANCE;
import static dev.teem.server.core.simulation.RandomSizes.MAX_EXTENT;
import static dev.teem.server.core.simulation.RandomSizes.MAX_HEADS;
import static dev.teem.server.core.simulation.RandomSizes.MAX_HERD;
import static dev.teem.server.core.simulation.RandomSizes.MAX_NAME;
import static dev.teem.server.core.simulation.RandomSizes.MAX_REACH;
import static dev.teem.server.core.simulation.RandomSizes.MAX_SPEED;
import static dev.teem.server.core.simulation.RandomSizes.MAX_STACK;
import static dev.teem.server.core.simulation.RandomSizes.MAX_WAVE;
import static dev.teem.server.core.simulation.RandomSizes.MAX_WITHIN;

import dev.teem.content.Cell;
import dev.teem.content.Content;
import dev.teem.content.mesh.LevelBuilder;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.SeededRandom;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Generates random content from a seed. Any {@link #revision} can be reloaded over another. The field is made of voxels
 * that are the same in every revision, unless the seed is negative. Then it is a mesh, of which there are two exports.
 */
final class RandomWorld {
    /** Where the simulation checks at the end that a spawner refills. No random activity reaches this far out. */
    final Cell recoverySite;

    static final List<String> ARCHETYPES = List.of(
            "boar", "deer", "ghoul", "giant", "hound", "villager", "post", "wolf", "guard", "trout", "crow", "frog");
    static final List<String> BLOCKS =
            List.of("air", "air", "stone", "stone", "glass", "water", "torch", "ladder", "pond", "railing");

    private static final LevelBuilder CAVE =
            new LevelBuilder().floor(-15, -31, 47, 15, 64).bridge(0, 64, -12, 10, 68, -8, 10);

    /** The names that a large world makes as long as they may be. */
    private static final Pattern LENGTHENED =
            Pattern.compile("\\b([ps]\\d|animal|monster|boars|ghouls|giants|meat|dread|den)\\b");

    /** Whether sizes and names go up to the limits of the content. */
    final boolean isLarge;

    final Cell middle;
    final boolean hasUniverse;
    private final long seed;

    /** The middle of a pond's surface. The pond is near enough to the start for players to fight in it. */
    final Cell pond;

    private final String terrainYaml;

    RandomWorld(long seed) {
        this.seed = seed;
        isLarge = Math.floorMod(seed, 4) == 3;
        var dice = new Random(isMesh() ? SeededRandom.hash(seed, 0) : seed);
        middle = isMesh()
                ? new Cell(pick(dice, 0, -64, -1000, 30_000), pick(dice, 0, 64, -40, 300), pick(dice, 0, -17, -30_000))
                : new Cell(pick(dice, 0, -64, -1000, 3_900_000), 64, pick(dice, 0, -17, 640, -3_900_000));
        hasUniverse = dice.nextInt(4) == 0;
        if (isMesh()) {
            recoverySite = middle.plus(RandomLevel.REFUGE);
            pond = middle.plus(RandomLevel.POND);
            terrainYaml = "{mesh: {file: field.obj, at: %s, block: stone, blocks: %s}}"
                    .formatted(middle, RandomLevel.MATERIALS);
            return;
        }
        recoverySite = new Cell(5000, 201, 5000);
        var fills = new StringJoiner(", ", "[", "]");
        fills.add("{block: stone, from: %s, to: %s}"
                .formatted(recoverySite.plus(-40, -1, -40), recoverySite.plus(40, -1, 40)));
        for (int i = 0; i < 14; i++) {
            var from = near(dice, 70);
            var to = dice.nextBoolean() ? from.plus(dice.nextInt(30), 8, 0) : from.plus(0, 8, dice.nextInt(30));
            fills.add("{block: %s, from: %s, to: %s}".formatted(pick(dice, "stone", "stone", "glass"), from, to));
        }
        pond = near(dice, 16).plus(0, -1, 0);
        addPondsAndLadders(dice, fills);
        String base = pick(
                dice,
                "flat: {height: 64, ground: grass}",
                "hills: {height: 64, amplitude: 6, scale: 40, ground: grass, rock: stone, water: {block: water, level: 62}}");
        terrainYaml = "{" + base + ", fills: " + fills + "}";
    }

    boolean isMesh() {
        return seed < 0;
    }

    /** Returns how far a mesh's floor reaches from the middle. Most are small, since baking is most of a run's time. */
    private int meshEdge() {
        return seed % 5 == 0 ? 80 : 31;
    }

    /** Returns a cell for a placement. On a mesh, a walker's spawn point without a floor is a fault of the content. */
    private Cell placementCell(Random dice) {
        return isMesh() ? middle.plus(RandomLevel.placementCell(dice, meshEdge())) : near(dice, 60);
    }

    /** Adds two ponds that overlap, so that the water has corners, and some towers with a ladder and a railing. */
    private void addPondsAndLadders(Random dice, StringJoiner fills) {
        String fill = "{block: %s, from: %s, to: %s}";
        fills.add(fill.formatted("pond", pond.plus(-9, -4, -3), pond.plus(9, 0, 3)));
        fills.add(fill.formatted("pond", pond.plus(-3, -dice.nextInt(3), -9), pond.plus(3, 0, 9)));
        for (int i = 0; i < 4; i++) {
            var foot = near(dice, 30);
            int height = 2 + dice.nextInt(6);
            fills.add(fill.formatted("stone", foot, foot.plus(3, height, 3)));
            fills.add(fill.formatted("ladder", foot.plus(-1, 0, 1), foot.plus(-1, height, 1)));
            fills.add(fill.formatted("railing", foot.plus(4, 0, 0), foot.plus(12, 0, 0)));
        }
    }

    @SafeVarargs
    static <T> T pick(Random dice, T... choices) {
        return choices[dice.nextInt(choices.length)];
    }

    static <T> T pickFrom(Random dice, List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }

    /** The name itself, or in a large world a name of the greatest length that begins with it. */
    String name(String name) {
        return isLarge ? name + "_".repeat(MAX_NAME - name.length()) : name;
    }

    Cell near(Random dice, int atMost) {
        int blocks = isMesh() ? Math.min(atMost, meshEdge() + 4) : atMost;
        return middle.plus(dice.nextInt(2 * blocks + 1) - blocks, 0, dice.nextInt(2 * blocks + 1) - blocks);
    }

    /** Other caps, budgets, creatures, spawners and buildings for each number. Revision 0 has the usual sizes, and leaves the refuge room to fill. */
    Content revision(int number) {
        var dice = new Random(seed * 31 + number);
        var sizes = new RandomSizes(isLarge && number > 0, SeededRandom.hash(seed, number));
        int smallestHerd = sizes.upTo(2, MAX_HERD);
        String yaml = settings(dice, sizes, number == 0)
                + categories(dice, sizes)
                + archetypes(dice, sizes)
                + rules(sizes, smallestHerd)
                + spawners(dice, sizes, smallestHerd)
                + buildings(dice, sizes);
        Map<String, LevelBuilder> levels = !isMesh()
                ? Map.of()
                : Map.of(
                        "field.obj", RandomLevel.of(SeededRandom.hash(seed, number % 2), meshEdge()), "cave.obj", CAVE);
        return Scene.read(
                levels,
                Scene.BLOCKS,
                lengthenNames(yaml),
                lengthenNames(new RandomCreatures(dice, this).yaml()),
                RandomControl.yaml(dice, this));
    }

    private String lengthenNames(String yaml) {
        return LENGTHENED.matcher(yaml).replaceAll(match -> name(match.group()));
    }

    /** The entity limit stays small in a large world too, since the checks of each tick visit every entity. */
    private String settings(Random dice, RandomSizes sizes, boolean roomy) {
        String population = roomy
                ? "{}"
                : "{ambient_cap: %d, encounter_ceiling: %d, spawns_per_tick: %d, entity_limit: %d}"
                        .formatted(
                                sizes.upTo(pick(dice, 8, 30, 60), MAX_COUNT),
                                sizes.upTo(pick(dice, 3, 20), MAX_COUNT),
                                sizes.upTo(pick(dice, 1, 2, 16), MAX_COUNT),
                                pick(dice, 40, 90, 1000));
        String universe = !hasUniverse ? "" : """
                species: {yeti: {homeworld: cave}}
                universe:
                  size: [21, 20]
                  starter_protection: 30s
                  holdings_per_system: 2
                  galaxies: {core: {at: [2, 2], size: [12, 12], tile: {size: [5, 4], system_size: 2, fill: 0.9}}}
                """;
        return universe
                + """
                world:
                  seed: %d
                  day_length: %s
                  start: {space: field, at: %s}
                  players: {pet: hound, build: true, pvp: %b, damage: 6, reach: %d, speed: %d}
                  budgets: {rays: %d, cells: %d, path_nodes: %d, ring_cells: 10, perception: %d}
                spaces:
                  field: {start: %s, terrain: %s, population: %s}
                  cave: {template: true, terrain: %s, population: {entity_limit: 1000}}
                """.formatted(
                                seed,
                                pick(dice, "0", "40s", "3m"),
                                middle,
                                dice.nextBoolean(),
                                sizes.upTo(4, MAX_REACH),
                                sizes.upTo(8, MAX_SPEED),
                                pick(dice, 2, 40, 4096),
                                pick(dice, 8, 200, 4096),
                                pick(dice, 200, 2000),
                                pick(dice, 20, 4096),
                                middle,
                                terrainYaml,
                                population,
                                isMesh() && seed % 2 == 0
                                        ? "{mesh: {file: cave.obj, block: stone}}"
                                        : "{flat: {height: 64, ground: stone}}");
    }

    private static String categories(Random dice, RandomSizes sizes) {
        return """
                categories:
                  animal: {cap: %d, per_player: %d, despawn: {near: 12, far: %d, idle: 3s, chance: 0.2}}
                  monster: {cap: %d, per_player: %d, despawn: {near: 16, far: 64, idle: 5s, chance: 0.1}}
                  refugee: {despawn: {chance: 0}}
                """.formatted(
                        sizes.upTo(pick(dice, 5, 20, 50), MAX_COUNT),
                        sizes.upTo(pick(dice, 4, 15), MAX_COUNT),
                        sizes.upTo(pick(dice, 60, 128), MAX_DISTANCE),
                        sizes.upTo(pick(dice, 4, 20), MAX_COUNT),
                        sizes.upTo(pick(dice, 3, 10), MAX_COUNT));
    }

    private static String archetypes(Random dice, RandomSizes sizes) {
        String boar = """
                  boar: {category: animal, behavior: flee, speed: %d, tame_with: apple, corpse: %s, reservable: %d,
                         drops: [{item: meat, count: {min: 1, max: %d}, lifetime: 30s}]}
                """.formatted(
                        sizes.upTo(pick(dice, 2, 9), MAX_SPEED),
                        pick(dice, "0", "2s"),
                        sizes.upTo(2, MAX_COUNT),
                        sizes.upTo(2, MAX_STACK));
        String deer = """
                  deer: {category: animal, behavior: %s, size: {width: 0.5, height: %s}, rest: 0, roam: %d,
                         drops: [{item: apple, lifetime: 20s}]}
                """.formatted(
                        pick(dice, "wander", "wander", "still"), pick(dice, "1", "1.5"), sizes.upTo(16, MAX_REACH));
        String ghoul = "  ghoul: {category: monster, behavior: hunt, size: %s, speed: %d, damage: %d, senses: %d}\n"
                .formatted(
                        body(sizes, 1, 2),
                        sizes.upTo(4, MAX_SPEED),
                        sizes.upTo(3, MAX_COUNT),
                        sizes.upTo(20, MAX_REACH));
        String others = """
                  giant: {category: monster, size: %s, health: %d, roam: %d}
                  hound: {behavior: fetch, size: %s, speed: 6, senses: %d}
                  villager: {behavior: commute, size: %s, speed: 4}
                  post: {category: refugee, behavior: still}
                """.formatted(
                        body(sizes, 3, 3),
                        sizes.upTo(20, MAX_COUNT),
                        sizes.upTo(16, MAX_REACH),
                        body(sizes, 1, 1),
                        sizes.upTo(20, MAX_REACH),
                        body(sizes, 1, 2));
        return "archetypes:\n" + boar + deer + ghoul + others;
    }

    private static String body(RandomSizes sizes, int width, int height) {
        return "{width: %d, height: %d}".formatted(sizes.upTo(width, MAX_BODY), sizes.upTo(height, MAX_BODY));
    }

    private static String rules(RandomSizes sizes, int smallestHerd) {
        return """
                rules:
                  boars: {archetype: boar, weight: 3, herd: {min: %d, max: %d}}
                  deer: {archetype: deer, conditions: {nearby: {archetype: deer, within: %d, count: {max: 2}}}}
                  ghouls: {archetype: ghoul, conditions: {any: [{light: {max: 7}}, {player_distance: {min: 30}}]}}
                  giants: {archetype: giant, weight: 0.5, herd: {min: 1, max: %d}}
                  posts: {archetype: post}
                """.formatted(
                        smallestHerd,
                        Math.max(smallestHerd, sizes.upTo(4, MAX_HERD)),
                        sizes.upTo(12, MAX_WITHIN),
                        sizes.upTo(1, MAX_HERD));
    }

    private String spawners(Random dice, RandomSizes sizes, int smallestHerd) {
        var spawners = new StringBuilder(
                "spawners:\n  refuge: {shape: {region: {extent: [36, 2, 36]}}, rules: [posts], max_alive: 10}\n");
        var placements =
                new StringBuilder("placements:\n  refuge: {spawner: refuge, space: field, at: " + recoverySite + "}\n");
        for (int i = 0; i < 8; i++) {
            int shape = dice.nextInt(4);
            boolean inCave = i >= 6;
            spawners.append(
                    "  s%d: {policy: %s, shape: %s, rules: %s, max_alive: %d, cadence: %d, catch_up_max: %d, respawn_delay: %s, distance: {min: %d, max: %d}}\n"
                            .formatted(
                                    i,
                                    pick(dice, "ambient", "ambient", "persistent"),
                                    shape == 0
                                            ? "{around_players: {}}"
                                            : shape == 1
                                                    ? "{points: [[0, 0, 0], [3, 0, 1], [-2, 0, 4], [20, 0, -9], [1, 1, 1]]}"
                                                    : "{region: {extent: [%d, %d, %d]}}"
                                                            .formatted(
                                                                    sizes.upTo(pick(dice, 4, 20, 150), MAX_EXTENT),
                                                                    sizes.upTo(10, MAX_EXTENT),
                                                                    sizes.upTo(pick(dice, 10, 30), MAX_EXTENT)),
                                    pick(dice, "[boars]", "[boars, deer]", "[ghouls, giants]", "[deer, ghouls]"),
                                    Math.max(smallestHerd, sizes.upTo(pick(dice, 4, 5, 12), MAX_COUNT)),
                                    pick(dice, 3, 20, 50),
                                    sizes.upTo(pick(dice, 1, 4, 8), MAX_COUNT),
                                    pick(dice, "0", "5s", "{min: 1s, max: 30s}"),
                                    pick(dice, 0, 8, 20),
                                    sizes.upTo(60, MAX_DISTANCE)));
            if (dice.nextInt(8) > 0) {
                placements.append("  p%d: {spawner: s%d, space: %s%s}\n"
                        .formatted(
                                i,
                                i,
                                inCave ? "cave" : "field",
                                shape == 0 ? "" : ", at: " + (inCave ? new Cell(20, 64, -20) : placementCell(dice))));
            }
        }
        String director = dice.nextInt(3) == 0
                ? ""
                : """
                directors:
                  dread: {space: field, rules: [ghouls, giants], max_alive: %d, wave: {min: 2, max: %d}, wave_every: 8s,
                          distance: {min: 12, max: %d}, peak: 0.5, sustain: 1s, relax: 3s, drain: 3s}
                """.formatted(
                                sizes.upTo(pick(dice, 6, 10), MAX_COUNT),
                                sizes.upTo(6, MAX_WAVE),
                                sizes.upTo(40, MAX_DISTANCE));
        return spawners + placements.toString() + director;
    }

    private String buildings(Random dice, RandomSizes sizes) {
        return "buildings:\n"
                + "  den: {space: cave, door: [3, 64, 3], residents: {archetype: villager, count: 1}, stay: 60}\n"
                + (dice.nextInt(5) == 0
                        ? ""
                        : "  cottage: {space: field, door: %s, residents: {archetype: villager, count: %d}, stay: 100}\n"
                                .formatted(middle.plus(-8, 0, 5), sizes.upTo(pick(dice, 2, 4), MAX_HEADS)))
                + (dice.nextInt(5) == 0
                        ? ""
                        : "  clinic: {space: field, door: %s, beds: %d, door_rate: 1, stay: 200}\n"
                                .formatted(middle.plus(9, 0, -4), sizes.upTo(pick(dice, 1, 3), MAX_HEADS)));
    }
}
