/**
 * Tests whether any player can see a body, so that spawns and despawns stay out of view. When in doubt, a body counts
 * as seen.
 */
@NullMarked
package dev.teem.server.core.sight;

import org.jspecify.annotations.NullMarked;
