package dev.teem.server.core.simulation;

import dev.teem.content.Cell;
import dev.teem.content.Content;
import dev.teem.server.core.Scene;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Content from a seed. Its terrain stays the same through every {@link #revision}, so each can be reloaded. */
final class RandomWorld {
    /** Where the world is asked to refill in the end. Nothing random happens this far out. */
    static final Cell REFUGE = new Cell(5000, 201, 5000);

    static final List<String> ARCHETYPES = List.of("boar", "deer", "ghoul", "giant", "hound", "villager", "post");
    static final List<String> BLOCKS = List.of("air", "air", "stone", "stone", "glass", "water", "torch", "ladder");

    final Cell middle;
    final boolean hasUniverse;
    private final long seed;
    private final String fixed;

    RandomWorld(long seed) {
        this.seed = seed;
        var dice = new Random(seed);
        middle = new Cell(pick(dice, 0, -64, -1000, 3_900_000), 64, pick(dice, 0, -17, 640, -3_900_000));
        hasUniverse = dice.nextInt(4) == 0;
        var fills = new StringJoiner(", ", "[", "]");
        fills.add("{block: stone, from: %s, to: %s}".formatted(REFUGE.plus(-40, -1, -40), REFUGE.plus(40, -1, 40)));
        for (int i = 0; i < 14; i++) {
            var from = near(dice, 70);
            var to = dice.nextBoolean() ? from.plus(dice.nextInt(30), 8, 0) : from.plus(0, 8, dice.nextInt(30));
            fills.add("{block: %s, from: %s, to: %s}".formatted(pick(dice, "stone", "stone", "glass"), from, to));
        }
        String base = pick(
                dice,
                "flat: {height: 64, ground: grass}",
                "hills: {height: 64, amplitude: 6, scale: 40, ground: grass, rock: stone, water: {block: water, level: 62}}");
        fixed = "{" + base + ", fills: " + fills + "}";
    }

    @SafeVarargs
    static <T> T pick(Random dice, T... choices) {
        return choices[dice.nextInt(choices.length)];
    }

    static <T> T pickFrom(Random dice, List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }

    Cell near(Random dice, int blocks) {
        return middle.plus(dice.nextInt(2 * blocks + 1) - blocks, 0, dice.nextInt(2 * blocks + 1) - blocks);
    }

    /** Other caps, budgets, spawners and buildings for each number. Revision 0 leaves the refuge room to fill. */
    Content revision(int number) {
        var dice = new Random(seed * 31 + number);
        return Scene.read(Scene.BLOCKS, settings(dice, number == 0), creatures(dice), spawners(dice), buildings(dice));
    }

    private String settings(Random dice, boolean roomy) {
        String population = roomy
                ? "{}"
                : "{ambient_cap: %d, encounter_ceiling: %d, spawns_per_tick: %d, entity_limit: %d}"
                        .formatted(
                                pick(dice, 8, 30, 60),
                                pick(dice, 3, 20),
                                pick(dice, 1, 2, 16),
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
                  players: {pet: hound, build: true, pvp: %b, damage: 6}
                  budgets: {rays: %d, cells: %d, path_nodes: %d, ring_cells: 10}
                spaces:
                  field: {start: %s, terrain: %s, population: %s}
                  cave: {template: true, terrain: {flat: {height: 64, ground: stone}}}
                """.formatted(
                                seed,
                                pick(dice, "0", "40s", "3m"),
                                middle,
                                dice.nextBoolean(),
                                pick(dice, 2, 40, 4096),
                                pick(dice, 8, 200, 4096),
                                pick(dice, 200, 2000),
                                middle,
                                fixed,
                                population);
    }

    private static String creatures(Random dice) {
        return """
                categories:
                  animal: {cap: %d, per_player: %d, despawn: {near: 12, far: %d, idle: 3s, chance: 0.2}}
                  monster: {cap: %d, per_player: %d, despawn: {near: 16, far: 64, idle: 5s, chance: 0.1}}
                  refugee: {despawn: {chance: 0}}
                archetypes:
                  boar: {category: animal, behavior: flee, speed: %d, tame_with: apple, corpse: %s, reservable: 2,
                         drops: [{item: meat, count: {min: 1, max: 2}, lifetime: 30s}]}
                  deer: {category: animal, behavior: %s, size: {width: 0.5, height: %s}, rest: 0, drops: [{item: apple, lifetime: 20s}]}
                  ghoul: {category: monster, behavior: hunt, size: {height: 2}, speed: 4, damage: 3, senses: 20}
                  giant: {category: monster, size: {width: 3, height: 3}, health: 20}
                  hound: {behavior: fetch, speed: 6, senses: 20}
                  villager: {behavior: commute, size: {height: 2}, speed: 4}
                  post: {category: refugee, behavior: still}
                rules:
                  boars: {archetype: boar, weight: 3, herd: {min: 2, max: 4}}
                  deer: {archetype: deer, conditions: {nearby: {archetype: deer, within: 12, count: {max: 2}}}}
                  ghouls: {archetype: ghoul, conditions: {any: [{light: {max: 7}}, {player_distance: {min: 30}}]}}
                  giants: {archetype: giant, weight: 0.5}
                  posts: {archetype: post}
                """.formatted(
                        pick(dice, 5, 20, 50),
                        pick(dice, 4, 15),
                        pick(dice, 60, 128),
                        pick(dice, 4, 20),
                        pick(dice, 3, 10),
                        pick(dice, 2, 9),
                        pick(dice, "0", "2s"),
                        pick(dice, "wander", "wander", "still"),
                        pick(dice, "1", "1.5"));
    }

    private String spawners(Random dice) {
        var spawners = new StringBuilder(
                "spawners:\n  refuge: {shape: {region: {extent: [36, 2, 36]}}, rules: [posts], max_alive: 10}\n");
        var placements =
                new StringBuilder("placements:\n  refuge: {spawner: refuge, space: field, at: " + REFUGE + "}\n");
        for (int i = 0; i < 8; i++) {
            int shape = dice.nextInt(4);
            boolean inCave = i >= 6;
            spawners.append(
                    "  s%d: {policy: %s, shape: %s, rules: %s, max_alive: %d, cadence: %d, catch_up_max: %d, respawn_delay: %s, distance: {min: %d, max: 60}}\n"
                            .formatted(
                                    i,
                                    pick(dice, "ambient", "ambient", "persistent"),
                                    shape == 0
                                            ? "{around_players: {}}"
                                            : shape == 1
                                                    ? "{points: [[0, 0, 0], [3, 0, 1], [-2, 0, 4], [20, 0, -9], [1, 1, 1]]}"
                                                    : "{region: {extent: [%d, 10, %d]}}"
                                                            .formatted(pick(dice, 4, 20, 150), pick(dice, 10, 30)),
                                    pick(dice, "[boars]", "[boars, deer]", "[ghouls, giants]", "[deer, ghouls]"),
                                    pick(dice, 4, 5, 12),
                                    pick(dice, 3, 20, 50),
                                    pick(dice, 1, 4, 8),
                                    pick(dice, "0", "5s", "{min: 1s, max: 30s}"),
                                    pick(dice, 0, 8, 20)));
            if (dice.nextInt(8) > 0) {
                placements.append("  p%d: {spawner: s%d, space: %s%s}\n"
                        .formatted(
                                i,
                                i,
                                inCave ? "cave" : "field",
                                shape == 0 ? "" : ", at: " + (inCave ? new Cell(20, 64, -20) : near(dice, 60))));
            }
        }
        String director = dice.nextInt(3) == 0 ? "" : """
                directors:
                  dread: {space: field, rules: [ghouls, giants], max_alive: %d, wave: {min: 2, max: 6}, wave_every: 8s,
                          distance: {min: 12, max: 40}, peak: 0.5, sustain: 1s, relax: 3s, drain: 3s}
                """.formatted(pick(dice, 6, 10));
        return spawners + placements.toString() + director;
    }

    private String buildings(Random dice) {
        return "buildings:\n"
                + "  den: {space: cave, door: [3, 64, 3], residents: {archetype: villager, count: 1}, stay: 60}\n"
                + (dice.nextInt(5) == 0
                        ? ""
                        : "  cottage: {space: field, door: %s, residents: {archetype: villager, count: %d}, stay: 100}\n"
                                .formatted(middle.plus(-8, 0, 5), pick(dice, 2, 4)))
                + (dice.nextInt(5) == 0
                        ? ""
                        : "  clinic: {space: field, door: %s, beds: %d, door_rate: 1, stay: 200}\n"
                                .formatted(middle.plus(9, 0, -4), pick(dice, 1, 3)));
    }
}
