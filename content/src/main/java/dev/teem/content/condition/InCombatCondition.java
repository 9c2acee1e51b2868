package dev.teem.content.condition;

import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** The {@code in_combat} condition of a goal: the creature is, or is not, in combat. */
record InCombatCondition(boolean inCombat) implements LeafCondition<Boolean> {
    static final SchemaKey<Clause> KEY = SchemaKey.optional(
            "in_combat", ValueSchemas.BOOLEAN.map(InCombatCondition::new), "Whether the creature is in combat.");

    @Override
    public String name() {
        return KEY.name();
    }

    @Override
    public Boolean measure(ConditionContext context) {
        return context.isInCombat();
    }

    @Override
    public boolean accepts(Boolean value) {
        return value == inCombat;
    }

    @Override
    public List<Boolean> samples() {
        return List.of(true, false);
    }
}
