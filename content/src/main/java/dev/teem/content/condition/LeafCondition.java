package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A spawn condition that tests one fact about a cell, such as its light level or its biome. To add a kind of condition,
 * write a record with a {@code KEY} that reads it from YAML, and list that key in {@link Conditions}.
 *
 * @param <V> the type of the fact's values
 */
interface LeafCondition<V> extends Clause {
    V measure(ConditionContext context);

    boolean accepts(V value);

    /**
     * Returns possible values of the fact on both sides of every boundary that this condition draws.
     * {@link ContradictionChecker} tries them.
     */
    List<V> samples();

    /** Returns a key that is equal for all conditions that measure the same fact, whichever values they accept. */
    default Object factKey() {
        return name();
    }

    @Override
    default @Nullable String firstFailure(CellFactCache facts) {
        return accepts(facts.valueFor(this)) ? null : name();
    }

    /** Returns the samples for an integer fact that lies from {@code lowest} to {@code highest}. */
    static List<Double> integerSamples(Interval tested, double lowest, double highest) {
        return Stream.of(tested.min() - 1, tested.min(), tested.max(), tested.max() + 1)
                .map(sample -> Math.max(lowest, Math.min(highest, sample)))
                .toList();
    }

    /** Returns the samples for a fact that is a name: the names that are tested for, and one other name. */
    static List<String> nameSamples(Set<String> tested) {
        return Stream.concat(tested.stream().sorted(), Stream.of("")).toList();
    }
}
