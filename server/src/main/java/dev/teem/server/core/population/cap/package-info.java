/**
 * Counts creatures against every cap. A queued spawn takes its place at once, so no cap can be passed by spawns on
 * their way.
 */
@NullMarked
package dev.teem.server.core.population.cap;

import org.jspecify.annotations.NullMarked;
