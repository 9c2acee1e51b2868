/**
 * The interfaces through which the simulation queries terrain: loading, rays, collision, places to spawn and the
 * environment. They speak of bodies, positions and units of work, and not of how terrain is stored. {@code
 * TerrainQueries} bundles them, and the package {@code voxel} implements them.
 */
@NullMarked
package dev.teem.server.core.geometry;

import org.jspecify.annotations.NullMarked;
