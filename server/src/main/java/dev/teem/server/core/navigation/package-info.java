/**
 * Collision and pathfinding on the voxel terrain: how entities stand, walk and fall. A walk is first tried as a
 * straight line. If that fails, an A* search runs on a grid, within a per-tick budget. Both use the same
 * {@code StepRules}.
 */
@NullMarked
package dev.teem.server.core.navigation;

import org.jspecify.annotations.NullMarked;
