package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Helpers for the content tests: a shared reader, and a small valid world to which a test adds its own YAML. */
final class ContentFixtures {
    static final ContentReader READER = ContentReader.ANY_BEHAVIOR;

    static final String BASE = """
            blocks: {grass: {}, stone: {}}
            spaces:
              glade: {terrain: {flat: {ground: grass, biome: marsh}}}
              mold: {template: true}
            categories: {animal: {}}
            archetypes: {boar: {category: animal}}
            rules: {boars: {archetype: boar}}
            """;

    private ContentFixtures() {}

    /** Returns the files of the base world, plus {@code more.yaml} with the given text. */
    static Map<String, byte[]> files(String more) {
        return new HashMap<>(Map.of("base.yaml", BASE.getBytes(UTF_8), "more.yaml", more.getBytes(UTF_8)));
    }

    static Content with(String more) throws ContentException {
        return READER.read(files(more));
    }

    static List<String> errorsWith(String more) {
        return errorsIn(files(more));
    }

    static List<String> errorsIn(Map<String, byte[]> files) {
        try {
            new ContentReader(Set.of("wander", "commute")).read(files);
            return List.of();
        } catch (ContentException e) {
            return e.errors().stream().map(ContentError::toString).toList();
        }
    }
}
