package dev.teem.content.condition;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;
import java.util.Set;

/** The spawn condition on the biome: the cell lies in one of these biomes. */
record BiomeCondition(Set<String> biomes) implements LeafCondition<String> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "biome",
            ValueSchemas.distinctList(ValueSchemas.nameOf("biome")).map(names -> new BiomeCondition(Set.copyOf(names))),
            "The biomes that the cell may be in.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public String measure(ConditionContext context) {
        return context.biomeAt(context.cell());
    }

    @Override
    public boolean accepts(String value) {
        return biomes.contains(value);
    }

    @Override
    public List<String> samples() {
        return LeafCondition.nameSamples(biomes);
    }
}
