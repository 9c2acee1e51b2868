package dev.teem.server.core;

import dev.teem.content.Content;
import dev.teem.server.core.base.Position;
import java.util.Map;
import java.util.TreeMap;

/** Content for the tests of one spawner or a few, on flat ground. Each value is YAML that goes into its place. */
final class Plot {
    String world = "";
    String terrain = "";
    String population = "{}";
    String animal = "{despawn: {chance: 0}}";
    String archetype = "behavior: still";
    String rule = "";
    String more = "";
    private final Map<String, String> spawners = new TreeMap<>();
    private final Map<String, String> places = new TreeMap<>();

    /** A spawner of sheep with a placement of the same name. */
    Plot spawner(String name, String at, String settings) {
        spawners.put(name, settings);
        places.put(name, at.isEmpty() ? "" : ", at: " + at);
        return this;
    }

    /** A box of 17 by 17 cells that a player at the start has at their back when they look along +z. */
    Plot behind(String settings) {
        return spawner("fold", "[0, 64, -40]", "shape: {region: {extent: [8, 2, 8]}}, " + settings);
    }

    Plot unplace(String name) {
        places.remove(name);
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
        places.forEach((name, at) -> text.append(name + ": {space: meadow, spawner: " + name + at + "}, "));
        return Scene.read(Scene.BLOCKS + text + "}\n" + more);
    }

    Scene scene() {
        return Scene.of(content());
    }

    /** Joins, subscribes and looks along +z. */
    static Actor visit(Scene scene, String name) {
        return scene.join(name).subscribe(1).look(0);
    }

    /** The same, somewhere else. */
    static Actor visit(Scene scene, String name, Position at) {
        return scene.join(name).teleport(at).subscribe(1).look(0);
    }
}
