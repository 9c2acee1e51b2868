package dev.teem.server.core.population.despawn;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Geofence;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnOrigin;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;

/**
 * A part of a player's scope that is certain to be within a range of that player. It is a sphere around the place where
 * the player stood, and stays valid until they drift too far from there or their scope changes.
 */
final class SafeArea implements Geofence {
    /** The share of the range that the player may drift. The sphere's radius is the rest. */
    private static final double DRIFT_SHARE = 0.25;
    /** Allows for the rounding of positions along a path. */
    private static final double ROUNDING_BLOCKS = 0.1;

    /** The creatures in the area whose despawn checks are suspended, by id. */
    final Long2ObjectLinkedOpenHashMap<SpawnOrigin> creatures = new Long2ObjectLinkedOpenHashMap<>();

    private final Subscriber player;
    private final Box scope;
    private final Position center;
    private final double driftBlocks;
    private final double radiusBlocks;

    /** The player must have a subscription. */
    SafeArea(Subscriber player, double rangeBlocks) {
        this.player = player;
        this.scope = requireNonNull(player.scope());
        this.center = player.feet();
        this.driftBlocks = DRIFT_SHARE * rangeBlocks;
        this.radiusBlocks = radiusBlocks(rangeBlocks);
    }

    /** Returns whether a point would be in an area that was made for the player now. */
    static boolean wouldContain(Subscriber player, double rangeBlocks, Position point) {
        var scope = player.scope();
        return scope != null && isInside(point, player.feet(), radiusBlocks(rangeBlocks), scope);
    }

    private static double radiusBlocks(double rangeBlocks) {
        return Math.max(0, (1 - DRIFT_SHARE) * rangeBlocks - ROUNDING_BLOCKS);
    }

    private static boolean isInside(Position point, Position center, double radiusBlocks, Box scope) {
        return center.isWithin(radiusBlocks, point) && scope.contains(point.cellX(), point.cellY(), point.cellZ());
    }

    @Override
    public boolean contains(int x, int y, int z) {
        return isInside(new Position(x, y, z), center, radiusBlocks, scope);
    }

    /** A player who has left the space has no scope, so that ends the area too. */
    boolean isValid() {
        return scope.equals(player.scope()) && player.feet().isWithin(driftBlocks, center);
    }
}
