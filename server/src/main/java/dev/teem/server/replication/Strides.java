package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.Field;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Throttles updates of players' movement within a region, which make up most of every frame in a crowd. A player
 * receives the steps of nearby players on every tick, and those of other players four times a second. Watchers (clients
 * without an avatar) receive every step.
 */
final class Strides {
    private static final int NEAR_BLOCKS = 32;
    private static final int BEATS_A_SECOND = 4;

    private final Audience audience;
    private final Encoder out;
    private final int beatTicks;
    private final Lookahead<Entity> lookahead;
    /** The players whose latest step has not been sent to every viewer. */
    private final Set<Entity> lagging = new ObjectLinkedOpenHashSet<>(2);

    Strides(Audience audience, Encoder out, int tickRate) {
        this.audience = audience;
        this.out = out;
        this.lookahead = new Lookahead<>(player -> audience.glance(player.region()));
        this.beatTicks = Math.max(1, tickRate / BEATS_A_SECOND);
    }

    /**
     * Returns whether a change is only a player's move within a region, which is sent by this class rather than in a
     * {@link Crossing}.
     */
    static boolean isStep(EntityChange change) {
        return change.entity().isPlayer()
                && change.from() == change.to()
                && change.has(Field.MOTION)
                && !change.hasState();
    }

    boolean anyLagging() {
        return !lagging.isEmpty();
    }

    /**
     * Sends this tick's steps, and deferred steps that are due. Call it while the viewer index still has the previous
     * tick's scopes.
     */
    void tell(Iterable<EntityChange> players, long tick) {
        List<Entity> due = new ArrayList<>();
        for (var change : players) {
            if (change.has(Field.MOTION)) {
                lagging.remove(change.entity());
            }
            if (isStep(change)) {
                due.add(change.entity());
            }
        }
        due.addAll(lagging);
        lagging.clear();
        lookahead.forEach(due, player -> {
            if (player.isAbroad()) {
                tell(player, tick);
            }
        });
    }

    private void tell(Entity player, long tick) {
        int start = out.size();
        EntityEncoding.motion(out, Frame.MOTIONS_FIELD_NUMBER, player.id(), player.path(), tick);
        long slice = out.sliceFrom(start);
        var feet = player.positionAt(tick);
        boolean toAll = (tick + player.id()) % beatTicks == 0;
        boolean skipped = false;
        for (var viewer : audience.over(player.region())) {
            if (!viewer.knew(player.region()) || !viewer.isToKnow(player.region())) {
                continue;
            }
            if (toAll || viewer.body == null || viewer.middle.isWithin(NEAR_BLOCKS, feet)) {
                viewer.give(slice);
            } else {
                skipped = true;
            }
        }
        if (skipped) {
            lagging.add(player);
        }
    }
}
