package dev.teem.server.core.voxel;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.Leash;
import dev.teem.server.core.geometry.path.Pathfinder;
import dev.teem.server.core.geometry.path.RoutePlanner;
import dev.teem.server.core.terrain.Terrain;

/** Finds routes on voxel terrain, by straight lines where they suffice and otherwise by A* on a grid. */
final class VoxelPathfinder implements Pathfinder {
    private final Terrain terrain;
    private final VoxelCollision collision;
    private final Clock clock;

    VoxelPathfinder(Terrain terrain, VoxelCollision collision, Clock clock) {
        this.terrain = terrain;
        this.collision = collision;
        this.clock = clock;
    }

    @Override
    public boolean canStartAt(Body body, Position feet) {
        var rules = collision.rulesFor(body);
        var floor = rules.restingPlace(feet);
        long drop = (long) feet.y() - floor.y();
        return drop == 0
                || (drop > 0
                        && body.walks()
                        && floor.y() >= 0
                        && drop <= StepRules.MAX_DROP_BLOCKS * Position.BLOCK
                        && rules.hazardsAt(floor) == TraversalRules.NO_HAZARD);
    }

    @Override
    public RoutePlanner plannerFor(Body body, Leash leash) {
        return new DirectPathPlanner(terrain, collision, clock, body, leash);
    }
}
