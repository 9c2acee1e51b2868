package dev.teem.content.condition;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** The {@code time} spawn condition: it is night, or it is day. */
record TimeCondition(boolean night) implements LeafCondition<Boolean> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "time",
            ValueSchemas.word("day", "night").map(word -> new TimeCondition(word.equals("night"))),
            "Day or night.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Boolean measure(ConditionContext context) {
        return context.isNight();
    }

    @Override
    public boolean accepts(Boolean value) {
        return value == night;
    }

    @Override
    public List<Boolean> samples() {
        return List.of(true, false);
    }
}
