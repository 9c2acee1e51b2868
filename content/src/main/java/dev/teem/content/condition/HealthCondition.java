package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import java.util.List;
import java.util.stream.Stream;

/** The {@code health} condition of a goal: the creature's health, as a share of its maximum, lies in an interval. */
record HealthCondition(Interval share) implements LeafCondition<Double> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "health",
            NumberSchemas.interval(NumberSchemas.FRACTION).map(HealthCondition::new),
            "The creature's health, as a share of its maximum.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(ConditionContext context) {
        return context.healthShare();
    }

    @Override
    public boolean accepts(Double value) {
        return share.contains(value);
    }

    /** Only living creatures run goals, so no sample is 0. */
    @Override
    public List<Double> samples() {
        return Stream.of(Math.nextDown(share.min()), share.min(), share.max(), Math.nextUp(share.max()))
                .map(sample -> Math.max(Double.MIN_VALUE, Math.min(1, sample)))
                .toList();
    }
}
