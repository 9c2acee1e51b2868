/** Spawners, which keep an area of a space filled, and the scheduling of their turns. */
@NullMarked
package dev.teem.server.core.population.spawner;

import org.jspecify.annotations.NullMarked;
