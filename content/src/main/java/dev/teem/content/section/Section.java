package dev.teem.content.section;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.Collection;
import java.util.HashSet;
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

    /** Reports the first definition beyond the limit, if there is one. */
    void checkSize(YamlValue section, int maxDefinitions) {
        section.entries().values().stream()
                .skip(maxDefinitions)
                .findFirst()
                .ifPresent(entry -> section.context()
                        .errors()
                        .add(entry.key().location(), "there are more than " + maxDefinitions + " " + name));
    }

    /** Declares the section's names together with the names that are built in. */
    void declareWith(YamlValue section, Collection<String> builtIn) {
        var names = new HashSet<>(section.entries().keySet());
        names.addAll(builtIn);
        section.context().declare(noun, names);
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
