package dev.teem.server.core.reservation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.reservation.SlowReservations.Posted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Two tables get each tick's requests in different orders, and must agree with each other and the slow model. */
class ShuffledRequestsTest {
    private static final int CREATURES = 6;
    private static final List<Action> ACTIONS =
            List.of(Action.CLAIM, Action.CLAIM, Action.CLAIM, Action.RENEW, Action.RELEASE);
    private static final int[] SCORES = {Integer.MIN_VALUE, 0, 0, 1, 2, Integer.MAX_VALUE};
    private static final int[] TTLS = {0, 1, 2, 15, 70, 1500, Integer.MAX_VALUE};
    private static final List<Part> PARTS = List.of(
            new Part.Whole(),
            new Part.Whole(),
            new Part.Slot(0),
            new Part.Slot(-1),
            new Part.Job("haul"),
            new Part.Spot(new Cell(-1, 0, 2)));

    @Test
    void theOrderOfArrivalChangesNothing() {
        var seen = EnumSet.noneOf(Outcome.class);
        for (int seed = 0; seed < 40; seed++) {
            var run = new Run(seed);
            for (int tick = 0; tick < 300; tick++) {
                run.tick();
            }
            Arrays.stream(Outcome.values())
                    .filter(outcome -> run.yards.get(0).counts.of(outcome) > 0)
                    .forEach(seen::add);
        }
        assertThat(seen).containsExactly(Outcome.values());
    }

    private static final class Run {
        final List<Yard> yards = List.of(new Yard(), new Yard());
        private final Set<String> buildings = new HashSet<>();
        private final SlowReservations model = new SlowReservations(yards.get(0).entities, buildings);
        private final List<ClaimKey> keys;
        private final Random random;
        private final int seed;

        Run(int seed) {
            this.seed = seed;
            random = new Random(Dice.hash(seed, 0));
            keys = Stream.generate(this::anyKey).limit(3 + random.nextInt(30)).toList();
            LongStream.rangeClosed(1, CREATURES).forEach(this::changeCreature);
        }

        void tick() {
            while (random.nextInt(8) == 0) {
                changeCreature(1 + random.nextInt(CREATURES));
            }
            if (random.nextInt(30) == 0) {
                toggleBuilding();
            }
            // Passes are skipped now and then, as in a space that sleeps.
            int gap = random.nextInt(10) > 0 ? 1 + random.nextInt(3) : 1 + random.nextInt(500);
            yards.forEach(yard -> IntStream.range(0, gap).forEach(tick -> yard.clock.advance()));
            var requests = Stream.generate(this::anyRequest)
                    .limit(random.nextInt(4) * 12L)
                    .toList();
            var expected = model.resolve(yards.get(0).clock.now(), requests);
            yards.forEach(yard -> resolveShuffled(yard, requests, expected));

            assertThat(yards.get(1).losses).isEqualTo(yards.get(0).losses);
            assertThat(traces(yards.get(1))).isEqualTo(traces(yards.get(0)));
            model.losses.clear();
            yards.forEach(yard -> yard.losses.clear());
        }

        private void resolveShuffled(Yard yard, List<Posted> requests, Map<Posted, Outcome> expected) {
            var shuffled = new ArrayList<>(requests);
            Collections.shuffle(shuffled, random);
            var posted = shuffled.stream()
                    .map(it -> yard.table.post(it.action(), it.holder(), it.key(), it.score(), it.ttl()))
                    .toList();
            yard.table.resolve();

            assertThat(posted.stream().map(Request::outcome).toList())
                    .as("seed %d", seed)
                    .isEqualTo(shuffled.stream().map(expected::get).toList());
            assertThat(yard.table.all()).as("seed %d", seed).isEqualTo(model.all());
            assertThat(yard.table.size()).isEqualTo(model.all().size());
            assertThat(yard.losses).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(model.losses);
            var key = keys.get(random.nextInt(keys.size()));
            assertThat(yard.table.isFull(key)).isEqualTo(model.isFull(key));
        }

        private static List<List<Trace.Entry>> traces(Yard yard) {
            return LongStream.rangeClosed(1, CREATURES)
                    .mapToObj(yard.table::traceOf)
                    .map(trace -> trace == null ? List.<Trace.Entry>of() : trace.entries())
                    .toList();
        }

        private void changeCreature(long id) {
            var creature = yards.get(0).entities.find(id);
            if (creature == null) {
                yards.forEach(yard -> yard.creature(id, 1 + (int) id % 3));
            } else if (random.nextBoolean()) {
                yards.forEach(yard -> yard.remove(id));
                model.remove(id);
            } else if (creature.isAlive()) {
                yards.forEach(yard -> yard.kill(id));
            } else {
                yards.forEach(yard -> yard.entities.setHealth(yard.entities.find(id), 10));
            }
        }

        private void toggleBuilding() {
            if (buildings.add("inn")) {
                yards.forEach(yard -> yard.table.openBuilding("inn"));
            } else {
                buildings.remove("inn");
                yards.forEach(yard -> yard.table.closeBuilding("inn"));
            }
        }

        private ClaimKey anyKey() {
            long target = random.nextInt(4);
            String building = random.nextInt(target == 0 ? 2 : 20) == 0 ? "inn" : "";
            var part = PARTS.get(random.nextInt(PARTS.size()));
            return new ClaimKey(target, building, part, random.nextInt(4) == 0 ? "night" : "");
        }

        private Posted anyRequest() {
            return new Posted(
                    ACTIONS.get(random.nextInt(ACTIONS.size())),
                    1 + random.nextInt(CREATURES),
                    keys.get(random.nextInt(keys.size())),
                    SCORES[random.nextInt(SCORES.length)],
                    TTLS[random.nextInt(TTLS.length)]);
        }
    }
}
