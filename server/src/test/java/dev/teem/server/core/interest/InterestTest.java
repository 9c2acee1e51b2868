package dev.teem.server.core.interest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class InterestTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void theGridFindsThePlayersThatAScanOfAllFinds() {
        var interest = new Interest(new Clock(20, 0, 0));
        for (int id = 1; id <= 200; id++) {
            var player = Entity.player(id, "", Path.standing(somewhere(), 0, 0, 0));
            interest.add(player, player.destination());
            interest.subscribe(player, random.nextInt(4));
            interest.onPlayerMoved(player, somewhere());
        }

        int touched = 0;
        for (int round = 0; round < 1000; round++) {
            var point = somewhere();
            int blocks = random.nextInt(150);
            var box = Boxes.around(point.cell(), blocks);
            var touching = interest.players().stream()
                    .filter(player -> player.touches(box))
                    .toList();
            var near = interest.players().stream()
                    .filter(player -> player.feet().isWithin(blocks, point))
                    .toList();

            assertThat(interest.touching(box)).containsExactlyInAnyOrderElementsOf(touching);
            assertThat(interest.isTouched(box)).isEqualTo(!touching.isEmpty());
            assertThat(interest.within(point, blocks)).containsExactlyInAnyOrderElementsOf(near);
            assertThat(interest.anyWithin(point, blocks)).isEqualTo(!near.isEmpty());
            touched += touching.isEmpty() ? 0 : 1;
        }
        assertThat(touched).isBetween(200, 800);
    }

    private Position somewhere() {
        return Position.floorOf(random.nextInt(-3000, 3000), random.nextInt(128), random.nextInt(-3000, 3000));
    }
}
