/**
 * The search for cells to spawn on: the order in which cells are tried, why they are rejected, and the log of each turn
 * (spawn attempt).
 */
@NullMarked
package dev.teem.server.core.population.search;

import org.jspecify.annotations.NullMarked;
