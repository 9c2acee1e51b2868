package dev.teem.content.section;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Describes a top-level section of the content YAML that maps names to definitions, such as {@code blocks}. Any file
 * may add to a section.
 *
 * @param noun what error messages call one definition, such as "block"
 */
record Section<T>(String name, String noun, Class<T> kind, ValueSchema<T> definition, String description) {

    SchemaKey<Map<String, T>> key() {
        return SchemaKey.optional(name, ValueSchemas.definitions(definition), description);
    }

    /** Reads the section and returns the definitions that could be read. Later sections may then refer to them. */
    SortedMap<String, T> read(YamlValue section) {
        var sound = new TreeMap<String, T>();
        ValueSchema<T> defining = ValueSchema.of(definition.jsonSchema(), value -> {
            T read = definition.read(value);
            sound.put(value.label(), read);
            value.context().define(kind, value.label(), read);
            return read;
        });
        SkipValueException.orNull(() -> ValueSchemas.definitions(defining).read(section));
        return sound;
    }
}
