package dev.teem.server.core.base;

import java.util.HashMap;
import java.util.Map;

/** Lets equal immutable values share one object, which saves memory and cache misses. It changes no result. */
public final class Interner<T> {
    /** When it holds this many values, the interner starts again from none. */
    static final int MAX_VALUES = 256;

    private final Map<T, T> values = new HashMap<>(2);

    /** Returns an equal value that was given earlier, or else this one. */
    public T intern(T value) {
        var known = values.get(value);
        if (known != null) {
            return known;
        }
        if (values.size() == MAX_VALUES) {
            values.clear();
        }
        values.put(value, value);
        return value;
    }
}
