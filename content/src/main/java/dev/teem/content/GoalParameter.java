package dev.teem.content;

import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.util.List;
import java.util.Locale;

/**
 * A key that a {@link GoalType} takes beside {@code do} and {@code when}. Keep each parameter in a constant, and pass
 * that constant to {@link GoalDefinition#get}.
 *
 * @param <T> the type of the parameter's value
 */
public final class GoalParameter<T> {
    private static final int MAX_ROUTE_POINTS = 1024;
    private static final int MAX_ROUTE_OFFSET = 4096;

    private final SchemaKey<T> key;

    private GoalParameter(SchemaKey<T> key) {
        this.key = key;
    }

    /** Returns a parameter that takes a constant of the default's enum, written in lower case. */
    public static <E extends Enum<E>> GoalParameter<E> choice(String name, E byDefault, String description) {
        return withDefault(
                name,
                ValueSchemas.constantOf(byDefault.getDeclaringClass()),
                byDefault.name().toLowerCase(Locale.ROOT),
                description);
    }

    public static GoalParameter<Double> number(
            String name, double min, double max, double byDefault, String description) {
        return withDefault(name, NumberSchemas.number(min, max), NumberSchemas.format(byDefault), description);
    }

    /** Returns a parameter whose value is a time in ticks. The default is written as in content, such as "5s". */
    public static GoalParameter<Integer> time(String name, int minTicks, String byDefault, String description) {
        return withDefault(name, NumberSchemas.time(minTicks), byDefault, description);
    }

    public static GoalParameter<Boolean> flag(String name, boolean byDefault, String description) {
        return withDefault(name, ValueSchemas.BOOLEAN, Boolean.toString(byDefault), description);
    }

    /** Returns a required parameter that takes one or more relative cells. */
    public static GoalParameter<List<Cell>> route(String name, String description) {
        ValueSchema<Integer> offset = NumberSchemas.integer(-MAX_ROUTE_OFFSET, MAX_ROUTE_OFFSET);
        return new GoalParameter<>(SchemaKey.required(
                name,
                ValueSchemas.boundedList(ValueSchemas.cell(offset, offset), MAX_ROUTE_POINTS, "cell"),
                description));
    }

    private static <T> GoalParameter<T> withDefault(
            String name, ValueSchema<T> schema, String yaml, String description) {
        return new GoalParameter<>(SchemaKey.withDefault(name, schema, yaml, description));
    }

    public String name() {
        return key.name();
    }

    /** Returns the key with which the content reader reads this parameter. */
    public SchemaKey<T> key() {
        return key;
    }

    @Override
    public String toString() {
        return name();
    }
}
