package dev.teem.content;

import dev.teem.content.condition.Condition;
import java.util.Objects;

/**
 * Says which archetype (kind of creature) a spawner or a director (a sender of waves) spawns, and under which
 * conditions. The archetype always has a category.
 *
 * @param weight how likely this rule is to be picked among the others; a rule of weight 0 is never picked
 * @param herd how many creatures spawn together
 */
public record SpawnRule(String name, Archetype archetype, double weight, Range herd, Condition conditions) {
    public Category category() {
        return Objects.requireNonNull(archetype.category());
    }
}
