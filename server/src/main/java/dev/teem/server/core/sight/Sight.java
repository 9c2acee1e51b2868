package dev.teem.server.core.sight;

import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.Raycaster;
import dev.teem.server.core.interest.Subscriber;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the eyes (positions and view cones) of one space's players and tests by ray casts whether they can see a body,
 * under a per-tick ray budget. Eyes change only at the start of a tick, so a result still holds when spawns and
 * removals are applied at the end of the tick.
 */
public final class Sight {
    /** A ray costs one unit of the budget, plus one for every this many cells and empty boxes that it crosses. */
    private static final int STEPS_PER_RAY = 256;

    /** Examining this many eyes or spawner shapes costs as much as one ray. */
    private static final int CANDIDATES_PER_RAY = 128;

    private final Clock clock;
    private final Raycaster rays;
    private final Budget budget;
    private final Long2ObjectOpenHashMap<Eye> eyes = new Long2ObjectOpenHashMap<>(2);

    public Sight(Clock clock, Raycaster rays, Budget budget) {
        this.clock = clock;
        this.rays = rays;
        this.budget = budget;
    }

    /** Returns the eye position of a player whose feet are at this position. */
    public static Position eyeOf(Position feet) {
        return Eye.of(feet);
    }

    /**
     * Creates or resets a player's eye after a join or a warp. The eye sees in every direction until its first view
     * update.
     */
    public void resetEye(long player, Position feet) {
        eyes.put(player, new Eye(clock, feet));
    }

    public void updateView(long player, Position feet, ViewDirection direction) {
        eyes.get(player).updateView(feet, direction);
    }

    public void removeEye(long player) {
        eyes.remove(player);
    }

    /** Returns a player's view direction, or null before the first view update. */
    public @Nullable ViewDirection directionOf(long player) {
        return eyes.get(player).direction();
    }

    /**
     * Returns whether spawning may cast more rays. Spawning runs first in a tick, and stops at half of the ray budget.
     */
    public boolean mayCheckForSpawn() {
        return 2L * budget.spent() < budget.limit();
    }

    /**
     * Returns whether despawning may cast more rays. Despawning always gets half of the budget, even if an earlier
     * check overspent.
     */
    public boolean mayCheckForDespawn(int spentOnDespawns) {
        return budget.hasLeft() || 2L * spentOnDespawns < budget.limit();
    }

    public int raysThisTick() {
        return budget.spent();
    }

    /**
     * Charges the budget for finding the players who might see a body, given how many eyes and shapes were examined.
     */
    public void chargeCandidates(long candidates) {
        budget.spend((int) (candidates / CANDIDATES_PER_RAY));
    }

    /** Whether any of these players would see a body. A check that has begun is finished, whatever it costs. */
    public boolean isSeen(BodySize size, Position feet, Collection<Subscriber> players) {
        var sightPoints = size.sightPointsAt(feet);
        for (var player : players) {
            var eye = eyes.get(player.id());
            for (var eyePosition : eye.positions()) {
                if (seesAny(eye, eyePosition, sightPoints, size.widthInBlocks())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean seesAny(Eye eye, Position eyePosition, List<Position> sightPoints, double width) {
        // Test from the top down, because the head is the most likely part to be visible.
        for (int i = sightPoints.size() - 1; i >= 0; i--) {
            if (eye.isInCone(eyePosition, sightPoints.get(i), width)) {
                long stepsBefore = rays.steps();
                boolean clear = rays.hasLineOfSight(eyePosition, sightPoints.get(i));
                budget.spend(1 + (int) ((rays.steps() - stepsBefore) / STEPS_PER_RAY));
                if (clear) {
                    return true;
                }
            }
        }
        return false;
    }
}
