package dev.teem.content.condition;

import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import java.util.List;

/** The spawn condition on height: the cell's y lies in an interval. */
record HeightCondition(Interval heights) implements LeafCondition<Double> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "height",
            NumberSchemas.interval(NumberSchemas.COORDINATE).map(HeightCondition::new),
            "The y of the creature's feet.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(ConditionContext context) {
        return (double) context.cell().y();
    }

    @Override
    public boolean accepts(Double value) {
        return heights.contains(value);
    }

    @Override
    public List<Double> samples() {
        return LeafCondition.integerSamples(heights, 0, TerrainDefinition.MAX_Y + 1);
    }
}
