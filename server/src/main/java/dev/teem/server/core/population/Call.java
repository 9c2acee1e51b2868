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
 * A request to plan spawns, made by a spawner's turn or a director's wave.
 *
 * @param around the player in whose spawn band the cells must be, or null
 * @param room the hard limit on creatures to queue; a herd shrinks to fit it
 * @param pace the soft limit on creatures to queue, which only a single whole herd may exceed
 * @param nextCallTick the tick of the source's next request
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

    /** Returns the bounding box of a player's spawn band. */
    static Box bandOf(Subscriber player, Distance distance) {
        return Boxes.around(player.feet().cell(), (int) Math.min(Math.ceil(distance.max()), Position.WORLD_BLOCKS));
    }

    /**
     * Returns how far from a player a rule may spawn. For creatures that can despawn this is at most the {@code far}
     * distance, beyond which they would be removed within a second.
     */
    double farthest(Rule rule) {
        return tenure.isBanded()
                ? Math.min(distance.max(), rule.category().despawn().far())
                : distance.max();
    }
}
