/** How creatures notice enemies, predators, players and allies, through a spatial index and within a budget. */
@NullMarked
package dev.teem.server.core.behavior.perception;

import org.jspecify.annotations.NullMarked;
