package dev.teem.content.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One key of an {@link ObjectSchema}: its name, how its value is read, its default, and the description that editors show.
 *
 * @param defaultValue the YAML that is read when the key is left out, or null for none
 * @param refusesBlank whether it is an error to write the key with no value, although the key is optional
 */
public record SchemaKey<T>(
        String name,
        ValueSchema<T> valueSchema,
        boolean isRequired,
        @Nullable YamlNode defaultValue,
        String description,
        boolean refusesBlank) {

    public static <T> SchemaKey<T> required(String name, ValueSchema<T> type, String description) {
        return new SchemaKey<>(name, type, true, null, description, false);
    }

    public static <T> SchemaKey<T> optional(String name, ValueSchema<T> type, String description) {
        return new SchemaKey<>(name, type, false, null, description, false);
    }

    /** Returns a key with a default. The default is YAML text, so that a time in it follows the world's tick rate. */
    public static <T> SchemaKey<T> withDefault(String name, ValueSchema<T> type, String yaml, String description) {
        YamlNode fallback =
                YamlFile.parse(name, yaml.getBytes(UTF_8), new ErrorCollector()).get(0);
        return new SchemaKey<>(name, type, false, fallback, description, false);
    }

    /**
     * Returns this key with a blank value made an error. Use it where a value may start with {@code #}, which YAML
     * reads as a blank and a comment unless it is in quotes.
     */
    public SchemaKey<T> refusingBlank() {
        return new SchemaKey<>(name, valueSchema, isRequired, defaultValue, description, true);
    }

    /**
     * Returns whether the value is a null that means the same as leaving this key out. A null that the key's schema can
     * read is kept: {@code host:} is an empty mapping, and {@code pet: null} names the archetype "null" if there is
     * one.
     */
    boolean isOmittedBy(YamlValue value) {
        return defaultsToNone()
                && value.isNull()
                && !(refusesBlank && value.isBlank())
                && !value.context().canRead(valueSchema, value);
    }

    private boolean defaultsToNone() {
        return !isRequired && defaultValue == null;
    }

    Map<String, Object> jsonSchema() {
        Map<String, Object> schema = Json.object("description", description);
        schema.putAll(defaultsToNone() ? orNull(valueSchema.jsonSchema()) : valueSchema.jsonSchema());
        if (defaultValue != null) {
            schema.put("default", Json.of(defaultValue));
        }
        return schema;
    }

    private static Map<String, Object> orNull(Map<String, Object> schema) {
        if (schema.get("type") instanceof List<?> types && types.contains("null")) {
            return schema;
        }
        if (schema.get("type") instanceof String type) {
            var widened = new LinkedHashMap<>(schema);
            widened.put("type", List.of(type, "null"));
            return widened;
        }
        return Json.object("anyOf", List.of(schema, Json.object("type", "null")));
    }
}
