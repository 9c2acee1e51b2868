/**
 * Moves entities: starts their walks, schedules their path searches under per-tick budgets, and lets them fall. The
 * routes themselves come from a {@code Pathfinder}, so nothing here depends on the kind of terrain.
 */
@NullMarked
package dev.teem.server.core.navigation;

import org.jspecify.annotations.NullMarked;
