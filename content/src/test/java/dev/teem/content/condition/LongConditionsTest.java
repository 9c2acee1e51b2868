package dev.teem.content.condition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.format.Interval;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LongConditionsTest {
    @Test
    void theSearchForAContradictionStopsAtItsLimit() {
        var atoms = IntStream.range(0, 2000)
                .<Clause>mapToObj(i -> new PlayerDistanceCondition(new Interval(i, i)))
                .toList();

        assertThat(ContradictionChecker.stepsFor(new Clause.All(atoms))).isLessThan(205_000);
        assertThat(ContradictionChecker.isContradictory(new Clause.All(atoms.subList(0, 2))))
                .isTrue();
    }

    @Test
    void theNameOfANestedConditionStaysShort() {
        Clause clause = new PlayerDistanceCondition(new Interval(0, 1));
        for (int depth = 0; depth < 12; depth++) {
            clause = new Clause.Any(List.of(clause, new Clause.Not(clause)));
        }

        assertThat(clause.name())
                .startsWith("player_distance or not player_distance")
                .hasSizeLessThan(210);
    }
}
