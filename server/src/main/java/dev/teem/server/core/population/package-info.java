/**
 * Spawning and despawning of creatures. {@code Population} is the entry point. Each subpackage uses only those on earlier lines of this list:
 *
 * <ol>
 *   <li>{@code search} orders the candidate cells and logs why they were rejected.
 *   <li>{@code cap} counts creatures against every cap.
 *   <li>{@code spawn} plans spawns on cells that no player can see, and queues them.
 *   <li>{@code spawner} and {@code director} decide when to spawn, and {@code despawn} decides when to remove.
 * </ol>
 */
@NullMarked
package dev.teem.server.core.population;

import org.jspecify.annotations.NullMarked;
