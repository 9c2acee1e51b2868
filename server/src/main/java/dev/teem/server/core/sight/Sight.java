package dev.teem.server.core.sight;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.terrain.Matter;
import dev.teem.server.core.terrain.Rays;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The eyes of one space. They change only at the start of a tick, so an answer holds until its flush. */
public final class Sight {
    /** A ray costs one, and one more for every so many cells and empty boxes that it crosses. */
    private static final int STEPS_PER_RAY = 256;

    /** Looking through so many eyes or spawner shapes costs as much as a ray. */
    private static final int CANDIDATES_PER_RAY = 128;

    private final Clock clock;
    private final Rays rays;
    private final Budget budget;
    private final Long2ObjectOpenHashMap<Eye> eyes = new Long2ObjectOpenHashMap<>(2);

    public Sight(Clock clock, Rays rays, Budget budget) {
        this.clock = clock;
        this.rays = rays;
        this.budget = budget;
    }

    /** Where the eye of a player with these feet is. */
    public static Position eyeOf(Position feet) {
        return Eye.of(feet);
    }

    /** After a join or a warp, the eye looks in every direction until its first view. */
    public void open(long player, Position feet) {
        eyes.put(player, new Eye(clock, feet));
    }

    public void look(long player, Position feet, Gaze gaze) {
        eyes.get(player).look(feet, gaze);
    }

    public void close(long player) {
        eyes.remove(player);
    }

    /** Null while the eye looks in every direction. */
    public @Nullable Gaze gazeOf(long player) {
        return eyes.get(player).gaze();
    }

    /** Spawning comes first in a tick and stops at half of the rays. */
    public boolean mayCheckForSpawn() {
        return 2L * budget.spent() < budget.limit();
    }

    /** Despawning is sure of its half, however far the last check before it ran over. */
    public boolean mayCheckForDespawn(int spentOnDespawns) {
        return budget.hasLeft() || 2L * spentOnDespawns < budget.limit();
    }

    public int raysThisTick() {
        return budget.spent();
    }

    /** Charges the search for a body's possible witnesses, which looked at so many eyes and shapes. */
    public void chargeCandidates(long candidates) {
        budget.spend((int) (candidates / CANDIDATES_PER_RAY));
    }

    /** Whether any of these players would see a body. A check that has begun is finished, whatever it costs. */
    public boolean isSeen(Size size, Position feet, Collection<Subscriber> players) {
        var marks = size.marksAt(feet);
        for (var player : players) {
            var eye = eyes.get(player.id());
            for (var place : eye.places()) {
                if (seesAny(eye, place, marks, size.widthInBlocks())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean seesAny(Eye eye, Position place, List<Position> marks, double width) {
        // From the top, as a head is the likeliest to show.
        for (int i = marks.size() - 1; i >= 0; i--) {
            if (eye.faces(place, marks.get(i), width)) {
                long stepsBefore = rays.steps();
                boolean clear = rays.isClear(place, marks.get(i), Matter.OPAQUE);
                budget.spend(1 + (int) ((rays.steps() - stepsBefore) / STEPS_PER_RAY));
                if (clear) {
                    return true;
                }
            }
        }
        return false;
    }
}
