package dev.teem.content.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One key of a {@link Form}.
 *
 * @param fallback what is read in its place when it is left out
 */
public record Key<T>(
        String name,
        Type<T> type,
        boolean isRequired,
        @Nullable Node fallback,
        String description) {

    public static <T> Key<T> required(String name, Type<T> type, String description) {
        return new Key<>(name, type, true, null, description);
    }

    public static <T> Key<T> optional(String name, Type<T> type, String description) {
        return new Key<>(name, type, false, null, description);
    }

    /** The default is YAML, so that a time in it follows the world's tick rate. */
    public static <T> Key<T> withDefault(String name, Type<T> type, String yaml, String description) {
        Node fallback = YamlFile.parse(name, yaml.getBytes(UTF_8), new Faults()).get(0);
        return new Key<>(name, type, false, fallback, description);
    }

    Map<String, Object> schema() {
        Map<String, Object> schema = Json.object("description", description);
        schema.putAll(type.schema());
        if (fallback != null) {
            schema.put("default", Json.of(fallback));
        }
        return schema;
    }
}
