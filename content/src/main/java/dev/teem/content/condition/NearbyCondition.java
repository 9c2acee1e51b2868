package dev.teem.content.condition;

import dev.teem.content.Archetype;
import dev.teem.content.format.Interval;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/**
 * The {@code nearby} spawn condition: the number of living creatures of an archetype or a category within a distance of
 * the cell lies in an interval.
 *
 * @param byCategory whether {@code kind} names a category rather than an archetype
 * @param within the distance, in blocks
 */
record NearbyCondition(boolean byCategory, String kind, double within, Interval count)
        implements LeafCondition<Double> {
    private static final SchemaKey<String> ARCHETYPE =
            SchemaKey.optional("archetype", ValueSchemas.nameOf("archetype"), "The archetype to count.");
    private static final SchemaKey<String> CATEGORY =
            SchemaKey.optional("category", ValueSchemas.nameOf("category"), "The category to count.");
    private static final SchemaKey<Double> WITHIN =
            SchemaKey.required("within", NumberSchemas.number(0, 1024), "How far to look, in blocks.");
    private static final SchemaKey<Interval> COUNT = SchemaKey.withDefault(
            "count", NumberSchemas.interval(NumberSchemas.COUNT), "{min: 1}", "How many there must be.");

    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "nearby",
            new ObjectSchema<Clause>(NearbyCondition::read, ARCHETYPE, CATEGORY, WITHIN, COUNT),
            "A count of the living creatures around the cell.");

    private static NearbyCondition read(ParsedFields fields) {
        String kind = fields.exactlyOneOf(List.of(ARCHETYPE, CATEGORY));
        return new NearbyCondition(fields.find(CATEGORY) != null, kind, fields.get(WITHIN), fields.get(COUNT));
    }

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Double measure(ConditionContext context) {
        return (double) context.countCreatures(within, this::counts);
    }

    private boolean counts(Archetype archetype) {
        var category = archetype.category();
        return byCategory
                ? category != null && category.name().equals(kind)
                : archetype.name().equals(kind);
    }

    @Override
    public boolean accepts(Double value) {
        return count.contains(value);
    }

    @Override
    public List<Double> samples() {
        return LeafCondition.integerSamples(count, 0, Integer.MAX_VALUE);
    }

    @Override
    public Object factKey() {
        return List.of(name(), byCategory, kind, within);
    }
}
