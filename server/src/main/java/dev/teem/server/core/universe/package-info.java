/**
 * The universe: a 2D map of galaxies, sectors and orbital systems. This package also chooses the system for each new
 * holding (a player's settlement), by searching outward from the spawn ring, a square ring around the center that grows
 * with the number of holdings.
 *
 * <p>Three terms have distinct meanings. A galaxy or sector is <em>touched</em> if the ring crosses it. A system is a
 * <em>candidate</em> if the ring crosses the system itself. A system is <em>generated</em> once it has a holding, and
 * only then is it saved.
 */
@NullMarked
package dev.teem.server.core.universe;

import org.jspecify.annotations.NullMarked;
