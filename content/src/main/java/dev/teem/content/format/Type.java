package dev.teem.content.format;

import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** A kind of value: how it is read, and the JSON Schema that says so to editors. */
public interface Type<T> {
    /** Throws {@link Abandoned} after recording a fault. */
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

    /** Refuses the results that fail a test, with a message made from the result. */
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
