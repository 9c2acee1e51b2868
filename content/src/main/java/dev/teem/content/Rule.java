package dev.teem.content;

import dev.teem.content.condition.Condition;
import java.util.Objects;

/** What to spawn and where. Its archetype always has a category. A weight of 0 is never drawn. */
public record Rule(String name, Archetype archetype, double weight, Range herd, Condition conditions) {
    public Category category() {
        return Objects.requireNonNull(archetype.category());
    }
}
