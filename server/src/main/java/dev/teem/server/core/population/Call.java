package dev.teem.server.core.population;

import dev.teem.content.Box;
import dev.teem.content.Distance;
import dev.teem.content.Rule;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Subscriber;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request for creatures, from a spawner's turn or a director's wave.
 *
 * @param around the player in whose band the cells must be, or null
 * @param room the most that may be queued; a herd shrinks to it
 * @param pace the most that should be queued, which only one whole herd may exceed
 * @param nextCallTick when it will ask again
 */
record Call(
        Lot lot,
        Tenure tenure,
        List<Rule> rules,
        Ground ground,
        @Nullable Subscriber around,
        Distance distance,
        double leash,
        int room,
        int pace,
        long nextCallTick) {

    /** The box that holds a player's band. */
    static Box bandOf(Subscriber player, Distance distance) {
        return Boxes.around(player.feet().cell(), (int) Math.min(Math.ceil(distance.max()), Position.WORLD_BLOCKS));
    }

    /** A banded creature that was made beyond {@code far} would be removed within a second. */
    double farthest(Rule rule) {
        return tenure.isBanded()
                ? Math.min(distance.max(), rule.category().despawn().far())
                : distance.max();
    }
}
