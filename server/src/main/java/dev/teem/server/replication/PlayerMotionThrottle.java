package dev.teem.server.replication;

import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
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
    private static final Comparator<PlayerStep> BY_REGION = (a, b) -> Long.compare(a.region, b.region);

    private final ViewerIndex viewers;
    private final Encoder out;
    private final int farIntervalTicks;
    private final Prefetcher<PlayerStep> prefetcher;
    /** The players whose latest step has not been sent to every viewer. */
    private final Set<Entity> deferred = new ObjectLinkedOpenHashSet<>(2);

    PlayerMotionThrottle(ViewerIndex viewers, Encoder out, int tickRate) {
        this.viewers = viewers;
        this.out = out;
        this.prefetcher = new Prefetcher<>(step -> viewers.prefetch(step.region));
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
        List<PlayerStep> steps = new ArrayList<>();
        for (var change : players) {
            if (change.has(EntityField.MOTION)) {
                deferred.remove(change.entity());
            }
            if (isStep(change)) {
                addStep(steps, change.entity(), tick);
            }
        }
        deferred.forEach(player -> addStep(steps, player, tick));
        deferred.clear();
        steps.sort(BY_REGION);
        int first = 0;
        for (int i = 0; i < steps.size(); i++) {
            long region = prefetcher.get(steps, i).region;
            if (i + 1 == steps.size() || steps.get(i + 1).region != region) {
                sendRegion(region, steps.subList(first, i + 1).toArray(PlayerStep[]::new));
                first = i + 1;
            }
        }
    }

    private void addStep(List<PlayerStep> steps, Entity player, long tick) {
        if (player.isInWorld()) {
            steps.add(new PlayerStep(player, (tick + player.id()) % farIntervalTicks == 0, out, tick));
        }
    }

    private void sendRegion(long region, PlayerStep[] steps) {
        for (var viewer : viewers.candidatesFor(region)) {
            if (viewer.wasInScope(region) && viewer.isInScope(region)) {
                sendTo(viewer, steps);
            }
        }
        for (var step : steps) {
            if (step.skipped) {
                deferred.add(step.player);
            }
        }
    }

    private static void sendTo(Viewer viewer, PlayerStep[] stepsOfRegion) {
        boolean isFirst = true;
        for (var step : stepsOfRegion) {
            if (!step.toAll && viewer.body != null && !viewer.center.isWithin(NEAR_BLOCKS, step.feet)) {
                step.skipped = true;
            } else if (viewer.readsPackedMotions) {
                viewer.addPackedMotions(step.packedMotion(isFirst));
                isFirst = false;
            } else {
                viewer.addSlice(step.motion());
            }
        }
    }
}
