/** Turns a request for creatures into queued spawns: draws a rule, finds hidden cells, and creates the creatures. */
@NullMarked
package dev.teem.server.core.population.spawn;

import org.jspecify.annotations.NullMarked;
