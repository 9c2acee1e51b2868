package dev.teem.server.core;

import dev.teem.content.Content;
import dev.teem.server.core.base.Position;
import java.util.Map;
import java.util.TreeMap;

/**
 * Builds a flat test world with a few spawners of sheep. Each field is a piece of YAML that a test can set, and that is
 * inserted into the content.
 */
final class SpawnerWorldBuilder {
    String world = "";
    String terrain = "";
    String population = "{}";
    String animal = "{despawn: {chance: 0}}";
    String archetype = "behavior: still";
    String rule = "";
    String more = "";
    private final Map<String, String> spawners = new TreeMap<>();
    private final Map<String, String> placements = new TreeMap<>();

    /** Adds a spawner of sheep, and a placement of the same name. */
    SpawnerWorldBuilder spawner(String name, String at, String settings) {
        spawners.put(name, settings);
        placements.put(name, at.isEmpty() ? "" : ", at: " + at);
        return this;
    }

    /**
     * Adds the spawner "fold", a box of 17 by 17 cells. It lies behind a player who stands at the start and looks along
     * +z.
     */
    SpawnerWorldBuilder spawnerBehindStart(String settings) {
        return spawner("fold", "[0, 64, -40]", "shape: {region: {extent: [8, 2, 8]}}, " + settings);
    }

    SpawnerWorldBuilder removePlacement(String name) {
        placements.remove(name);
        return this;
    }

    Content content() {
        var text = new StringBuilder("""
                world: {seed: 3, start: {space: meadow, at: [0, 64, 0]}, %s}
                spaces:
                  meadow: {terrain: {flat: {height: 64, ground: grass}, %s}, population: %s}
                categories: {animal: %s}
                archetypes:
                  sheep: {category: animal, tame_with: apple, %s}
                rules:
                  flock: {archetype: sheep, %s}
                """.formatted(world, terrain, population, animal, archetype, rule));
        text.append("spawners: {");
        spawners.forEach((name, settings) -> text.append(name + ": {rules: [flock], " + settings + "}, "));
        text.append("}\nplacements: {");
        placements.forEach((name, at) -> text.append(name + ": {space: meadow, spawner: " + name + at + "}, "));
        return Scene.read(Scene.BLOCKS + text + "}\n" + more);
    }

    Scene scene() {
        return Scene.of(content());
    }

    /** Joins a player who subscribes and looks along +z. */
    static ScenePlayer joinAndSubscribe(Scene scene, String name) {
        return scene.join(name).subscribe(1).look(0);
    }

    /** Joins a player who is teleported to the position, subscribes and looks along +z. */
    static ScenePlayer joinAndSubscribe(Scene scene, String name, Position at) {
        return scene.join(name).teleport(at).subscribe(1).look(0);
    }
}
