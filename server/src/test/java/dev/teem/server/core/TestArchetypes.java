package dev.teem.server.core;

import dev.teem.content.Archetype;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.server.core.behavior.goal.Goals;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads single archetypes for tests that need no world. */
public final class TestArchetypes {
    private static final Map<String, Archetype> BY_YAML = new ConcurrentHashMap<>();

    private TestArchetypes() {}

    /** Returns the archetype that has these YAML keys, such as "speed: 4, roam: 8". */
    public static Archetype of(String name, String keys) {
        return BY_YAML.computeIfAbsent(
                Scene.BLOCKS + "spaces: {a: {}}\narchetypes: {" + name + ": {" + keys + "}}", yaml -> {
                    try {
                        return new ContentReader(Goals.CATALOG)
                                .readYaml(yaml)
                                .archetypes()
                                .get(name);
                    } catch (ContentException e) {
                        throw new AssertionError(e);
                    }
                });
    }
}
