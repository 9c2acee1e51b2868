/** Removes ambient and encounter creatures that no player is near, and never where a player can see it. */
@NullMarked
package dev.teem.server.core.population.despawn;

import org.jspecify.annotations.NullMarked;
