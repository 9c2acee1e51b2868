package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 4, 10, 16, 20, 32, 100})
    void thereIsOneWithinEveryTwoThirdsOfASecond(int tickRate) {
        var ticks = checkpointsOfAMinute(tickRate);

        assertThat(ticks).hasSizeBetween(119, 120);
        for (int i = 1; i < ticks.size(); i++) {
            assertThat(ticks.get(i) - ticks.get(i - 1)).isLessThanOrEqualTo(2L * tickRate / 3);
        }
    }

    @Test
    void noRoutineOneAddsToAReleasePassOrTheTickAfterIt() {
        assertThat(checkpointsOfAMinute(20)).isNotEmpty().noneMatch(tick -> tick % 16 < 2);
    }

    private static List<Long> checkpointsOfAMinute(int tickRate) {
        var ticks = new ArrayList<Long>();
        Scene.meadow("world: {tick_rate: " + tickRate + "}")
                .runTicks(3)
                .onTick(output -> {
                    if (output.checkpoint() != null) {
                        ticks.add(output.tick());
                    }
                })
                .runSeconds(60);
        return ticks;
    }
}
