/**
 * How a space fills and empties itself: spawners and directors choose hidden cells, the census holds every cap, one queue
 * paces the spawns, and the despawn bands remove what nobody needs.
 */
@NullMarked
package dev.teem.server.core.population;

import org.jspecify.annotations.NullMarked;
