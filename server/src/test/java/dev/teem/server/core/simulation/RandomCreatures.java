package dev.teem.server.core.simulation;

import static dev.teem.server.core.simulation.RandomWorld.pick;
import static dev.teem.server.core.simulation.RandomWorld.pickFrom;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/**
 * Draws one content file of factions, effects, goal lists and the creatures that use them. Every draw has the same
 * archetypes, but other relations, goals and ways of moving, and it leaves out some factions, effects and behaviors.
 * So a reload edits and removes what living creatures are using.
 */
final class RandomCreatures {
    /** Every effect that a draw may define. */
    static final List<String> EFFECTS = List.of("poison", "chill", "mend");

    private final Random dice;
    private final RandomWorld world;
    private final List<String> factions;
    private final List<String> effects;
    private final List<String> behaviors;

    RandomCreatures(Random dice, RandomWorld world) {
        this.dice = dice;
        this.world = world;
        factions = someOf(List.of("red", "green", "blue", "grey"));
        effects = someOf(EFFECTS);
        behaviors = someOf(List.of("bold", "wary", "busy", "odd"));
    }

    String yaml() {
        return factionsYaml() + effectsYaml() + behaviorsYaml() + archetypesYaml() + spawningYaml();
    }

    /** Returns at least half of the choices, in a random order. */
    private List<String> someOf(List<String> choices) {
        var shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, dice);
        return shuffled.subList(0, choices.size() - dice.nextInt(choices.size() / 2 + 1));
    }

    /** Draws one relation for each pair, since content may not make two factions both hostile and friendly. */
    private String factionsYaml() {
        var sides = new ArrayList<>(factions);
        sides.add("players");
        var yaml = new StringBuilder("factions:\n");
        for (int i = 0; i < factions.size(); i++) {
            var hostile = new ArrayList<String>();
            var friendly = new ArrayList<String>();
            for (String other : sides.subList(i + 1, sides.size())) {
                pick(dice, hostile, hostile, friendly, new ArrayList<String>()).add(other);
            }
            yaml.append("  %s: {hostile: %s, friendly: %s}\n".formatted(factions.get(i), hostile, friendly));
        }
        return yaml.toString();
    }

    private String effectsYaml() {
        var yaml = new StringBuilder("effects:\n");
        for (String effect : effects) {
            String keys = switch (effect) {
                case "poison" -> "every: %s, damage: %d".formatted(pick(dice, "1", "1s"), pick(dice, 1, 3));
                case "chill" -> "multiply: {speed: %s}, add: {armor: -1}".formatted(pick(dice, "0", "0.5", "3"));
                default -> "damage: -2, add: {damage: 2}";
            };
            yaml.append("  %s: {lasts: %s, %s}\n".formatted(effect, pick(dice, "1s", "4s", "30s"), keys));
        }
        return yaml.toString();
    }

    private String behaviorsYaml() {
        var yaml = new StringBuilder("behaviors:\n");
        behaviors.forEach(name -> yaml.append("  %s: %s\n".formatted(name, goalList())));
        return yaml.toString();
    }

    /** Only the last goal always has something to do, so every goal of the list can run. */
    private String goalList() {
        String attack = "attack, targets: %s, keep_away: %d, needs_sight: %b"
                .formatted(pick(dice, "enemies", "enemies", "attackers"), pick(dice, 0, 0, 4), dice.nextBoolean());
        String flee = "flee, lasts: 2s, from: " + pick(dice, "attackers", "predators", "players");
        var goals = new StringJoiner(", ", "[", "]");
        for (String goal : someOf(List.of(attack, flee, "follow, within: " + pick(dice, 2, 6), "fetch"))) {
            String condition =
                    pick(dice, "", "", "", "{health: {max: 0.5}}", "{in_combat: true}", "{time: day}", "{sky: true}");
            goals.add("{do: " + goal + (condition.isEmpty() ? "" : ", when: " + condition) + "}");
        }
        String patrol = "patrol, pause: %s, route: [[0, 0, 0], [%d, 0, 7], [-9, %d, 2]]"
                .formatted(pick(dice, "0", "1s"), dice.nextInt(20), pick(dice, 0, 5));
        return goals.add("{do: " + pick(dice, "wander", "wander", "idle", patrol) + "}")
                .toString();
    }

    private String archetypesYaml() {
        return "archetypes:\n"
                + archetype(
                        "wolf",
                        "climbs: %b, avoid: %s"
                                .formatted(
                                        dice.nextBoolean(), pick(dice, "[]", "[pond]", "[stone, ladder]", "[grass]")))
                + archetype("guard", "climbs: true, armor: 1")
                + archetype("trout", "moves: swim")
                + archetype("crow", "moves: fly, altitude: {min: %d, max: 6}".formatted(pick(dice, 0, 3)))
                + archetype("frog", "moves: " + pick(dice, "amphibious", "amphibious", "walk", "swim", "fly"));
    }

    private String archetype(String name, String ownKeys) {
        var keys = new StringJoiner(", ", "  " + name + ": {", "}\n");
        keys.add(ownKeys).add("category: beast, tame_with: apple, rest: {min: 0, max: 2s}");
        keys.add("size: {width: %s, height: %s}".formatted(pick(dice, "0.5", "1", "1.4"), pick(dice, "0.5", "1.8")));
        keys.add("behavior: " + (dice.nextInt(4) == 0 ? "hunt" : pickFrom(dice, behaviors)));
        keys.add("tamed_behavior: " + (dice.nextBoolean() ? "fetch" : pickFrom(dice, behaviors)));
        keys.add("speed: %d, reach: %d, senses: %d"
                .formatted(pick(dice, 2, 6), pick(dice, 2, 6, 15), pick(dice, 8, 24)));
        keys.add("evades: %b, loot_lock: %s".formatted(dice.nextInt(4) > 0, pick(dice, "0", "5s")));
        keys.add("drops: [{one_of: [{item: pelt, weight: 3}, {item: apple, count: 2}], lifetime: 20s}]");
        if (dice.nextInt(5) > 0) {
            keys.add("faction: %s, assist: %d".formatted(pickFrom(dice, factions), pick(dice, 0, 16)));
        }
        if (dice.nextBoolean()) {
            keys.add("on_hit: " + pickFrom(dice, effects));
        }
        if (dice.nextBoolean()) {
            keys.add("variants: [{name: elite, chance: 0.3, health: 30, speed: 7, attributes: {rank: high},"
                    + " drops: [{item: fang, lifetime: 20s}]}]");
        }
        return keys.toString();
    }

    private String spawningYaml() {
        return """
                categories:
                  beast: {cap: 14, despawn: {near: 24, far: 80, idle: 10s, chance: 0.1}}
                rules:
                  wolves: {archetype: wolf, herd: {min: 1, max: 3}}
                  guards: {archetype: guard}
                  trout: {archetype: trout, herd: {min: 1, max: 3}}
                  crows: {archetype: crow}
                  frogs: {archetype: frog}
                spawners:
                  lake: {shape: {region: {extent: [9, 4, 9]}}, rules: [trout, frogs], max_alive: 4, respawn_delay: 5s}
                  wilds:
                    policy: %s
                    shape: {region: {extent: [24, 10, 24]}}
                    rules: [wolves, guards, crows]
                    max_alive: 6
                    respawn_delay: 10s
                    leash: %d
                    crowd_scaling: {players: 1, floor: 0.25}
                placements:
                  lake: {spawner: lake, space: field, at: %s}
                  wilds: {spawner: wilds, space: field, at: %s}
                """.formatted(pick(dice, "ambient", "persistent"), pick(dice, 6, 40), world.pond, world.middle);
    }
}
