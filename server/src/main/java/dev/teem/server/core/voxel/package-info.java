/**
 * Implements the interfaces of the package {@code geometry} on voxel terrain; {@code VoxelQueries} assembles the
 * parts. A walk is first tried as a straight line. If that fails, an A* search runs on a grid. Both use the same
 * {@code StepRules}.
 */
@NullMarked
package dev.teem.server.core.voxel;

import org.jspecify.annotations.NullMarked;
