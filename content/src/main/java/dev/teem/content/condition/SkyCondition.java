package dev.teem.content.condition;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** The {@code sky} spawn condition: the cell is, or is not, under open sky. */
record SkyCondition(boolean open) implements LeafCondition<Boolean> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "sky", ValueSchemas.BOOLEAN.map(SkyCondition::new), "Whether the cell is under open sky.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Boolean measure(ConditionContext context) {
        return context.isUnderSky(context.cell());
    }

    @Override
    public boolean accepts(Boolean value) {
        return value == open;
    }

    @Override
    public List<Boolean> samples() {
        return List.of(true, false);
    }
}
