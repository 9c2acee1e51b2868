package dev.teem.server.core.entity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PathTest {
    private final SplittableRandom random = new SplittableRandom(1);

    /** A path, and its obvious twin: the place on each tick from its start to its end. */
    private record Walk(Path path, List<Position> places) {}

    @Test
    void anEntityIsOnItsNewestPathWhateverItWalkedBefore() {
        var entity = Entity.drop(1, "bone", 1, Path.standing(somewhere(), 0, 0, 0));
        for (int round = 0; round < 500; round++) {
            long start = random.nextLong(1L << 40);
            var walk = randomWalk(start, random.nextInt(random.nextBoolean() ? 3 : 40));
            var earlier = entity.path();
            String earlierText = earlier.toString();

            entity.setPath(walk.path);

            assertThat(entity.path()).isEqualTo(walk.path);
            assertThat(earlier).hasToString(earlierText);
            int last = walk.places.size() - 1;
            assertThat(entity.arrivalTick()).isEqualTo(start + last);
            assertThat(entity.destination()).isEqualTo(walk.places.get(last));
            for (int tick = -2; tick <= last + 2; tick++) {
                assertThat(entity.positionAt(start + tick))
                        .isEqualTo(walk.places.get(Math.max(0, Math.min(last, tick))));
            }
        }
    }

    private Walk randomWalk(long start, int legs) {
        var places = new ArrayList<>(List.of(somewhere()));
        var path = Path.builder(places.get(0), start);
        for (int leg = 0; leg < legs; leg++) {
            var from = path.end();
            var to = random.nextInt(5) == 0 ? from : somewhere();
            int ticks = 1 + random.nextInt(9);
            path.to(to, ticks);
            for (int tick = 1; tick <= ticks; tick++) {
                places.add(from.plus(
                        Math.floorDiv((to.x() - from.x()) * tick, ticks),
                        Math.floorDiv((to.y() - from.y()) * tick, ticks),
                        Math.floorDiv((to.z() - from.z()) * tick, ticks)));
            }
        }
        return new Walk(path.build(random.nextInt(360)), places);
    }

    private Position somewhere() {
        return new Position(random.nextInt(-9999, 9999), random.nextInt(9999), random.nextInt(-9999, 9999));
    }
}
