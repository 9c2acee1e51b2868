/**
 * Spawners, which keep an area of a space filled with creatures, and the scheduling of their turns (spawn attempts).
 */
@NullMarked
package dev.teem.server.core.population.spawner;

import org.jspecify.annotations.NullMarked;
