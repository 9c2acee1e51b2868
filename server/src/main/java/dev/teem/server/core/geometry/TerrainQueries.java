package dev.teem.server.core.geometry;

import dev.teem.server.core.geometry.path.Pathfinder;

/**
 * Everything that the simulation may ask of one space's terrain. The parts say nothing about how the terrain is
 * stored, so each kind of terrain supplies its own. For the tick thread only.
 *
 * @param work counts the work that {@code collision} and {@code pathfinder} do
 */
public record TerrainQueries(
        TerrainLoader loader,
        Raycaster rays,
        Collision collision,
        Pathfinder pathfinder,
        SpawnLocator spawnLocator,
        CellEnvironment environment,
        WorkMeter work) {}
