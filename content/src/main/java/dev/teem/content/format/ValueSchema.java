package dev.teem.content.format;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes one kind of value in a content file: how it is read from YAML, and the JSON Schema that lets editors check
 * it.
 */
public interface ValueSchema<T> {
    /** Reads a value. If it cannot be read, records an error and throws {@link SkipValueException}. */
    T read(YamlValue value);

    Map<String, Object> jsonSchema();

    static <T> ValueSchema<T> of(Map<String, Object> schema, Function<YamlValue, T> reader) {
        return new ValueSchema<>() {
            @Override
            public T read(YamlValue value) {
                return reader.apply(value);
            }

            @Override
            public Map<String, Object> jsonSchema() {
                return schema;
            }
        };
    }

    default <R> ValueSchema<R> map(Function<T, R> convert) {
        return of(jsonSchema(), value -> convert.apply(read(value)));
    }

    /** Returns a schema that also refuses any result that fails the test, with a message made from that result. */
    default ValueSchema<T> where(Predicate<T> test, Function<T, String> message) {
        return of(jsonSchema(), value -> {
            T result = read(value);
            if (!test.test(result)) {
                throw value.refuse(message.apply(result));
            }
            return result;
        });
    }
}
