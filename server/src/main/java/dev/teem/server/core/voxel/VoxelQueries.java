package dev.teem.server.core.voxel;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.geometry.TerrainQueries;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.terrain.Rays;
import dev.teem.server.core.terrain.Terrain;

/** Assembles the {@link TerrainQueries} of a space whose terrain is made of voxels. */
public final class VoxelQueries {
    private VoxelQueries() {}

    public static TerrainQueries of(Terrain terrain, Clock clock) {
        var work = new WorkMeter();
        var collision = new VoxelCollision(terrain, work);
        return new TerrainQueries(
                terrain,
                new Rays(terrain),
                collision,
                new VoxelPathfinder(terrain, collision, clock),
                new VoxelSpawnLocator(terrain, collision),
                new VoxelEnvironment(terrain, clock),
                work);
    }
}
