package dev.teem.content.condition;

import dev.teem.content.format.Interval;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of one fact. To add one, write a record with a {@code KEY} that reads it, and list that in {@link Conditions}.
 *
 * @param <V> the values that the fact takes
 */
interface Atom<V> extends Clause {
    V measure(Vicinity around);

    boolean admits(V value);

    /** Values that the fact can have, on both sides of every boundary that this atom draws. */
    List<V> samples();

    /** Equal for the atoms that measure the very same thing, whatever they admit. */
    default Object fact() {
        return name();
    }

    @Override
    default @Nullable String firstFailure(Facts facts) {
        return admits(facts.of(this)) ? null : name();
    }

    /** Samples of a fact that lies between two whole numbers and is itself whole. */
    static List<Double> wholeSamples(Interval tested, double lowest, double highest) {
        return Stream.of(tested.min() - 1, tested.min(), tested.max(), tested.max() + 1)
                .map(sample -> Math.max(lowest, Math.min(highest, sample)))
                .toList();
    }

    /** Samples of a fact that is a name: those tested for, and one that is none of them. */
    static List<String> nameSamples(Set<String> tested) {
        return Stream.concat(tested.stream().sorted(), Stream.of("")).toList();
    }
}
