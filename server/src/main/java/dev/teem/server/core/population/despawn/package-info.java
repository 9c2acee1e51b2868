/**
 * Removes the unsaved creatures of spawners (ambient) and of directors' waves (encounter) when no player is near, and
 * never where a player can see it.
 */
@NullMarked
package dev.teem.server.core.population.despawn;

import org.jspecify.annotations.NullMarked;
