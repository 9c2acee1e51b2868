/**
 * Players: their saved records, joining and leaving, movement validation, revival, travel between spaces, and
 * homeworlds.
 */
@NullMarked
package dev.teem.server.core.player;

import org.jspecify.annotations.NullMarked;
