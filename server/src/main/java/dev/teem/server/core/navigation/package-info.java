/**
 * How bodies stand, walk and fall on the voxels. A walk is tried in a straight line first, and only then searched for,
 * over a grid, under the tick's budget. Both follow the rules of one class, {@code Tread}.
 */
@NullMarked
package dev.teem.server.core.navigation;

import org.jspecify.annotations.NullMarked;
