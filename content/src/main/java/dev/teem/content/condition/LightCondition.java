package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import java.util.List;

/** The {@code light} spawn condition: the cell's light level lies in an interval. */
record LightCondition(Interval levels) implements LeafCondition<Double> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "light",
            NumberSchemas.interval(NumberSchemas.integer(0, 15)).map(LightCondition::new),
            "Open sky gives 15 by day and 4 by night; a light block, its level less the way to it.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(ConditionContext context) {
        return (double) context.lightAt(context.cell());
    }

    @Override
    public boolean accepts(Double value) {
        return levels.contains(value);
    }

    @Override
    public List<Double> samples() {
        return LeafCondition.integerSamples(levels, 0, 15);
    }
}
