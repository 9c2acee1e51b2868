package dev.teem.server.replication;

import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Throttles updates of players' steps, which are their moves within one region (a cube of 64 blocks a side) and make up
 * most of every frame in a crowd. A player receives the steps of nearby players on every tick, and those of other
 * players four times a second. Watchers (clients without an avatar) receive every step.
 */
final class PlayerMotionThrottle {
    private static final int NEAR_BLOCKS = 32;
    private static final int FAR_UPDATES_PER_SECOND = 4;

    private final ViewerIndex viewers;
    private final Encoder out;
    private final int farIntervalTicks;
    private final Prefetcher<Entity> prefetcher;
    /** The players whose latest step has not been sent to every viewer. */
    private final Set<Entity> deferred = new ObjectLinkedOpenHashSet<>(2);

    PlayerMotionThrottle(ViewerIndex viewers, Encoder out, int tickRate) {
        this.viewers = viewers;
        this.out = out;
        this.prefetcher = new Prefetcher<>(player -> viewers.prefetch(player.region()));
        this.farIntervalTicks = Math.max(1, tickRate / FAR_UPDATES_PER_SECOND);
    }

    /**
     * Returns whether a change is only a player's move within a region, which is sent by this class rather than in a
     * {@link RegionDeltaGroup}.
     */
    static boolean isStep(EntityChange change) {
        return change.entity().isPlayer()
                && change.fromRegion() == change.toRegion()
                && change.has(EntityField.MOTION)
                && !change.hasState();
    }

    boolean anyDeferred() {
        return !deferred.isEmpty();
    }

    /**
     * Sends this tick's steps, and deferred steps that are due. Call it while the viewer index still has the previous
     * tick's scopes.
     */
    void sendSteps(Iterable<EntityChange> players, long tick) {
        List<Entity> due = new ArrayList<>();
        for (var change : players) {
            if (change.has(EntityField.MOTION)) {
                deferred.remove(change.entity());
            }
            if (isStep(change)) {
                due.add(change.entity());
            }
        }
        due.addAll(deferred);
        deferred.clear();
        prefetcher.forEach(due, player -> {
            if (player.isInWorld()) {
                sendSteps(player, tick);
            }
        });
    }

    private void sendSteps(Entity player, long tick) {
        int start = out.size();
        EntityEncoding.motion(out, Frame.MOTIONS_FIELD_NUMBER, player.id(), player.path(), tick);
        long slice = out.sliceFrom(start);
        var feet = player.positionAt(tick);
        boolean toAll = (tick + player.id()) % farIntervalTicks == 0;
        boolean skipped = false;
        for (var viewer : viewers.candidatesFor(player.region())) {
            if (!viewer.wasInScope(player.region()) || !viewer.isInScope(player.region())) {
                continue;
            }
            if (toAll || viewer.body == null || viewer.center.isWithin(NEAR_BLOCKS, feet)) {
                viewer.addSlice(slice);
            } else {
                skipped = true;
            }
        }
        if (skipped) {
            deferred.add(player);
        }
    }
}
