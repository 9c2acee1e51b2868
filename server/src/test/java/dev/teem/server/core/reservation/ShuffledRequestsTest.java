package dev.teem.server.core.reservation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.reservation.ReferenceReservations.Posted;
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
    private static final List<ClaimAction> ACTIONS =
            List.of(ClaimAction.CLAIM, ClaimAction.CLAIM, ClaimAction.CLAIM, ClaimAction.RENEW, ClaimAction.RELEASE);
    private static final int[] SCORES = {Integer.MIN_VALUE, 0, 0, 1, 2, Integer.MAX_VALUE};
    private static final int[] TTLS = {0, 1, 2, 15, 70, 1500, Integer.MAX_VALUE};
    private static final List<ClaimPart> PARTS = List.of(
            new ClaimPart.Whole(),
            new ClaimPart.Whole(),
            new ClaimPart.Slot(0),
            new ClaimPart.Slot(-1),
            new ClaimPart.Job("haul"),
            new ClaimPart.CellPart(new Cell(-1, 0, 2)));

    @Test
    void theOrderOfArrivalChangesNothing() {
        var seen = EnumSet.noneOf(Outcome.class);
        for (int seed = 0; seed < 40; seed++) {
            var run = new Run(seed);
            for (int tick = 0; tick < 300; tick++) {
                run.tick();
            }
            Arrays.stream(Outcome.values())
                    .filter(outcome -> run.fixtures.get(0).counts.of(outcome) > 0)
                    .forEach(seen::add);
        }
        assertThat(seen).containsExactly(Outcome.values());
    }

    private static final class Run {
        final List<ReservationFixture> fixtures = List.of(new ReservationFixture(), new ReservationFixture());
        private final Set<String> buildings = new HashSet<>();
        private final ReferenceReservations model = new ReferenceReservations(fixtures.get(0).entities, buildings);
        private final List<ClaimKey> keys;
        private final Random random;
        private final int seed;

        Run(int seed) {
            this.seed = seed;
            random = new Random(SeededRandom.hash(seed, 0));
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
            fixtures.forEach(fixture -> IntStream.range(0, gap).forEach(tick -> fixture.clock.advance()));
            var requests = Stream.generate(this::anyRequest)
                    .limit(random.nextInt(4) * 12L)
                    .toList();
            var expected = model.resolve(fixtures.get(0).clock.now(), requests);
            fixtures.forEach(fixture -> resolveShuffled(fixture, requests, expected));

            assertThat(fixtures.get(1).losses).isEqualTo(fixtures.get(0).losses);
            assertThat(traces(fixtures.get(1))).isEqualTo(traces(fixtures.get(0)));
            model.losses.clear();
            fixtures.forEach(fixture -> fixture.losses.clear());
        }

        private void resolveShuffled(ReservationFixture fixture, List<Posted> requests, Map<Posted, Outcome> expected) {
            var shuffled = new ArrayList<>(requests);
            Collections.shuffle(shuffled, random);
            var posted = shuffled.stream()
                    .map(it -> fixture.table.post(it.action(), it.holder(), it.key(), it.score(), it.ttl()))
                    .toList();
            fixture.table.resolve();

            assertThat(posted.stream().map(ClaimRequest::outcome).toList())
                    .as("seed %d", seed)
                    .isEqualTo(shuffled.stream().map(expected::get).toList());
            assertThat(fixture.table.all()).as("seed %d", seed).isEqualTo(model.all());
            assertThat(fixture.table.size()).isEqualTo(model.all().size());
            assertThat(fixture.losses).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(model.losses);
            var key = keys.get(random.nextInt(keys.size()));
            assertThat(fixture.table.isFull(key)).isEqualTo(model.isFull(key));
        }

        private static List<List<Trace.Entry>> traces(ReservationFixture fixture) {
            return LongStream.rangeClosed(1, CREATURES)
                    .mapToObj(fixture.table::traceOf)
                    .map(trace -> trace == null ? List.<Trace.Entry>of() : trace.entries())
                    .toList();
        }

        private void changeCreature(long id) {
            var creature = fixtures.get(0).entities.find(id);
            if (creature == null) {
                fixtures.forEach(fixture -> fixture.creature(id, 1 + (int) id % 3));
            } else if (random.nextBoolean()) {
                fixtures.forEach(fixture -> fixture.remove(id));
                model.remove(id);
            } else if (creature.isAlive()) {
                fixtures.forEach(fixture -> fixture.kill(id));
            } else {
                fixtures.forEach(fixture -> fixture.entities.setHealth(fixture.entities.find(id), 10));
            }
        }

        private void toggleBuilding() {
            if (buildings.add("inn")) {
                fixtures.forEach(fixture -> fixture.table.openBuilding("inn"));
            } else {
                buildings.remove("inn");
                fixtures.forEach(fixture -> fixture.table.closeBuilding("inn"));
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
