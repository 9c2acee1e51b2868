/**
 * Spawning and despawning of creatures. Spawners and directors choose cells that no player can see,
 * {@code PopulationCounters} enforces every cap, one queue per space limits the spawn rate, and {@code DespawnSystem}
 * removes creatures that are no longer needed.
 */
@NullMarked
package dev.teem.server.core.population;

import org.jspecify.annotations.NullMarked;
