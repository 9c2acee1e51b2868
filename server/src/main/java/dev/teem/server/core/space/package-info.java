/**
 * Spaces, the separate maps of a world. Each space creates its own terrain, entity, combat and spawning systems, and
 * owns their state. This package also decides which spaces are loaded and which are awake (ticked).
 */
@NullMarked
package dev.teem.server.core.space;

import org.jspecify.annotations.NullMarked;
