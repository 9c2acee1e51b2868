package dev.teem.server.core.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TickQueueTest {
    private record Entry(long tick, int order) {}

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itGivesWhatASortedListWouldWithOrWithoutALookahead(boolean looksAhead) {
        var random = new Random(1);
        var queue = looksAhead ? new TickQueue<Entry>(Entry::order) : new TickQueue<Entry>();
        var twin = new ArrayList<Entry>();

        for (int step = 0; step < 20_000; step++) {
            long now = step / 200;
            // Adding and taking prevail by turns, so that a tick has from none to several groups of entries.
            if (random.nextInt(10) < (step / 1000 % 2 == 0 ? 8 : 1)) {
                var entry = new Entry(now - 1 + random.nextInt(4), step);
                queue.add(entry.tick(), entry);
                twin.add(entry);
            } else {
                var first =
                        twin.stream().filter(entry -> entry.tick() <= now).min(Comparator.comparingLong(Entry::tick));
                assertThat(queue.poll(now)).isEqualTo(first.orElse(null));
                first.ifPresent(twin::remove);
            }
        }
    }
}
