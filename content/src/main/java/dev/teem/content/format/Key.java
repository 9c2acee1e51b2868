package dev.teem.content.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One key of an {@link Form}: its name, how its value is read, its default, and the description that editors show.
 *
 * @param fallback the YAML that is read when the key is left out, or null for none
 * @param refusesBlank whether it is an error to write the key with no value, although the key is optional
 */
public record Key<T>(
        String name,
        Type<T> type,
        boolean isRequired,
        @Nullable Node fallback,
        String description,
        boolean refusesBlank) {

    public static <T> Key<T> required(String name, Type<T> type, String description) {
        return new Key<>(name, type, true, null, description, false);
    }

    public static <T> Key<T> optional(String name, Type<T> type, String description) {
        return new Key<>(name, type, false, null, description, false);
    }

    /** Returns a key with a default. The default is YAML text, so that a time in it follows the world's tick rate. */
    public static <T> Key<T> withDefault(String name, Type<T> type, String yaml, String description) {
        Node fallback = YamlFile.parse(name, yaml.getBytes(UTF_8), new Faults()).get(0);
        return new Key<>(name, type, false, fallback, description, false);
    }

    /**
     * Returns this key with a blank value made an error. Use it where a value may start with {@code #}, which YAML
     * reads as a blank and a comment unless it is in quotes.
     */
    public Key<T> refusingBlank() {
        return new Key<>(name, type, isRequired, fallback, description, true);
    }

    /**
     * Returns whether the value is a null that means the same as leaving this key out. A null that the key's schema can
     * read is kept: {@code host:} is an empty mapping, and {@code pet: null} names the archetype "null" if there is
     * one.
     */
    boolean isLeftOutBy(Value value) {
        return defaultsToNone()
                && value.isNull()
                && !(refusesBlank && value.isBlank())
                && !value.scope().canRead(type, value);
    }

    private boolean defaultsToNone() {
        return !isRequired && fallback == null;
    }

    Map<String, Object> schema() {
        Map<String, Object> schema = Json.object("description", description);
        schema.putAll(defaultsToNone() ? orNull(type.schema()) : type.schema());
        if (fallback != null) {
            schema.put("default", Json.of(fallback));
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
