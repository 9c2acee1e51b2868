package dev.teem.content;

import dev.teem.content.condition.Condition;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * One entry of a behavior's list of goals.
 *
 * @param when {@link Condition#ALWAYS} if the content gives no condition
 * @param values the value of each of the type's parameters, by name; read them with {@link #get}
 */
public record GoalDefinition(GoalType type, Condition when, Map<String, Object> values) {
    public GoalDefinition {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** Returns the value that the content gives for one of the type's parameters, or else its default. */
    @SuppressWarnings("unchecked") // The value was read by this parameter's schema.
    public <T> T get(GoalParameter<T> parameter) {
        if (!type.parameters().contains(parameter)) {
            throw new IllegalArgumentException("goal " + type.name() + " has no parameter " + parameter.name());
        }
        return (T) Objects.requireNonNull(values.get(parameter.name()));
    }
}
