package dev.teem.content.format;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Describes one kind of value in a content file: how it is read from YAML, and the JSON Schema that lets editors check
 * it.
 */
public interface Type<T> {
    /** Reads a value. If it cannot be read, records an error and throws {@link Abandoned}. */
    T read(Value value);

    Map<String, Object> schema();

    static <T> Type<T> of(Map<String, Object> schema, Function<Value, T> reader) {
        return new Type<>() {
            @Override
            public T read(Value value) {
                return reader.apply(value);
            }

            @Override
            public Map<String, Object> schema() {
                return schema;
            }
        };
    }

    default <R> Type<R> map(Function<T, R> convert) {
        return of(schema(), value -> convert.apply(read(value)));
    }

    /** Returns a schema that also refuses any result that fails the test, with a message made from that result. */
    default Type<T> where(Predicate<T> test, Function<T, String> message) {
        return of(schema(), value -> {
            T result = read(value);
            if (!test.test(result)) {
                throw value.refuse(message.apply(result));
            }
            return result;
        });
    }
}
