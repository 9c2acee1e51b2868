package dev.teem.server.core.player;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.LoadPriority;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the position nearest to a cell where a player can stand, at any height. It examines square rings of growing
 * radius around the cell, and can be paused between two rings.
 */
final class LandingSearch {
    static final int MAX_BLOCKS = 128;

    /** Terrain is requested out to these distances in turn, so that a search that ends early loads little. */
    private static final int[] TERRAIN_STAGES = {2, 16, 64, MAX_BLOCKS};

    /** How many rings are examined as soon as the search is requested, regardless of the budget. */
    static final int IMMEDIATE_RINGS = 3;

    private final Cell center;
    private final Position target;

    /** The terrain's revision when the search began. */
    final long revision;

    private int ring;
    private @Nullable Position best;

    /** The last tick on which somebody waited for the result. */
    long lastRequestedTick;

    /** The last tick on which this search had a turn under the budget. */
    long lastTurnTick = -1;

    boolean isQueued;

    LandingSearch(Cell center, long revision) {
        this.center = center;
        this.target = Position.floorOf(center);
        this.revision = revision;
    }

    boolean isDone() {
        return ring > MAX_BLOCKS || (best != null && best.distance(target) <= ring - 0.5);
    }

    /** Once the search is done, returns the place, or null if there is none. */
    @Nullable
    Position result() {
        return best;
    }

    int ringsExamined() {
        return ring;
    }

    /** Examines the next ring. Returns false, and examines nothing, while the ring's terrain is loading. */
    boolean examineRing(Space space, Budget budget) {
        int stage = 0;
        while (TERRAIN_STAGES[stage] < ring) {
            stage++;
        }
        var area = Boxes.around(center, TERRAIN_STAGES[stage] + 1);
        budget.spend(1 + area.sizeX() * area.sizeZ() / 256);
        if (!space.systems().terrain().requestLoad(area, LoadPriority.PLAYER)) {
            return false;
        }
        if (ring == 0 && space.systems().collision().canStand(BodySize.PLAYER, target)) {
            best = target;
        }
        for (int dx = -ring; dx <= ring; dx++) {
            for (int dz = -ring; dz <= ring; dz += Math.abs(dx) == ring ? 1 : 2 * ring) {
                examineFloors(space, center.x() + dx, center.z() + dz, budget);
            }
        }
        ring++;
        return true;
    }

    private void examineFloors(Space space, int x, int z, Budget budget) {
        var systems = space.systems();
        budget.spend(1);
        for (int y = Column.HEIGHT; (y = systems.terrain().floorAtOrBelow(x, y, z, 0)) >= 0; y--) {
            budget.spend(1);
            var place = Position.floorOf(x, y, z);
            boolean nearer = best == null || place.distanceSquared(target) < best.distanceSquared(target);
            if (nearer && systems.collision().canStand(BodySize.PLAYER, place)) {
                best = place;
            }
        }
    }
}
