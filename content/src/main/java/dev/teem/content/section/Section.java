package dev.teem.content.section;

import dev.teem.content.format.Abandoned;
import dev.teem.content.format.Key;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import dev.teem.content.format.Value;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Describes a top-level section of the content YAML that maps names to definitions, such as {@code blocks}. Any file
 * may add to a section.
 *
 * @param noun what error messages call one definition, such as "block"
 */
record Section<T>(String name, String noun, Class<T> kind, Type<T> definition, String description) {

    Key<Map<String, T>> key() {
        return Key.optional(name, Types.definitions(definition), description);
    }

    /** Reads the section and returns the definitions that could be read. Later sections may then refer to them. */
    SortedMap<String, T> read(Value section) {
        var sound = new TreeMap<String, T>();
        Type<T> defining = Type.of(definition.schema(), value -> {
            T read = definition.read(value);
            sound.put(value.label(), read);
            value.scope().define(kind, value.label(), read);
            return read;
        });
        Abandoned.orNull(() -> Types.definitions(defining).read(section));
        return sound;
    }
}
