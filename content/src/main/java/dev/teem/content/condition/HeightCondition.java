package dev.teem.content.condition;

import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.YamlValue;
import java.util.List;

/**
 * The spawn condition on height: the cell's y lies in an interval.
 *
 * @param possible the heights at which a creature of this world can be
 */
record HeightCondition(Interval heights, PossibleHeights possible) implements LeafCondition<Double> {
    /** The least and the greatest y of a creature's feet. */
    record PossibleHeights(int lowest, int highest) {
        static final PossibleHeights ON_VOXELS = new PossibleHeights(0, TerrainDefinition.MAX_Y + 1);
        static final PossibleHeights ANY = new PossibleHeights(-Cell.MAX_COORDINATE, Cell.MAX_COORDINATE);
    }

    private static final ValueSchema<Interval> HEIGHTS = NumberSchemas.interval(NumberSchemas.COORDINATE);

    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "height", ValueSchema.of(HEIGHTS.jsonSchema(), HeightCondition::read), "The y of the creature's feet.");

    private static Clause read(YamlValue value) {
        var possible = value.context().computeOnce(PossibleHeights.class, "", () -> PossibleHeights.ANY);
        return new HeightCondition(HEIGHTS.read(value), possible);
    }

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
        return LeafCondition.integerSamples(heights, possible.lowest(), possible.highest());
    }
}
