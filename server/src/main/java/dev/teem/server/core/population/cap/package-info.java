/**
 * Counts creatures against every cap, which is a limit on their number. A spawn reserves its room when it is queued, so
 * queued spawns cannot exceed a cap.
 */
@NullMarked
package dev.teem.server.core.population.cap;

import org.jspecify.annotations.NullMarked;
