package dev.teem.server.core.player;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.space.Space;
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
        var terrain = space.systems().terrainQueries();
        int stage = 0;
        while (TERRAIN_STAGES[stage] < ring) {
            stage++;
        }
        var area = Boxes.around(center, TERRAIN_STAGES[stage] + 1);
        budget.spend(1 + terrain.loader().requestCost(area));
        if (!terrain.loader().requestLoadForPlayer(area)) {
            return false;
        }
        if (ring == 0 && terrain.collision().canStand(BodySize.PLAYER, target)) {
            best = terrain.collision().alignToFloor(target);
        }
        for (int dx = -ring; dx <= ring; dx++) {
            for (int dz = -ring; dz <= ring; dz += Math.abs(dx) == ring ? 1 : 2 * ring) {
                examineFloors(terrain, center.x() + dx, center.z() + dz, budget);
            }
        }
        ring++;
        return true;
    }

    private void examineFloors(TerrainQueries terrain, int x, int z, Budget budget) {
        budget.spend(1);
        for (var place : terrain.spawnLocator().floorsAt(x, z)) {
            budget.spend(1);
            boolean nearer = best == null || place.distanceSquared(target) < best.distanceSquared(target);
            if (nearer && terrain.collision().canStand(BodySize.PLAYER, place)) {
                best = place;
            }
        }
    }
}
