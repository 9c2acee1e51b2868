package dev.teem.content.condition;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;
import java.util.Set;

/** The {@code ground} spawn condition: the ground under the cell is one of these blocks. */
record GroundCondition(Set<String> blocks) implements LeafCondition<String> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "ground",
            ValueSchemas.distinctList(ValueSchemas.nameOf("block"))
                    .map(names -> new GroundCondition(Set.copyOf(names))),
            "The blocks that the creature may stand on, or swim or fly over.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public String measure(ConditionContext context) {
        return context.groundBlock().name();
    }

    @Override
    public boolean accepts(String value) {
        return blocks.contains(value);
    }

    @Override
    public List<String> samples() {
        return LeafCondition.nameSamples(blocks);
    }
}
