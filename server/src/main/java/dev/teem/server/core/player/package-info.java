/** Players: their saved records, joining and leaving, the checks on their moves, revival, travel and homeworlds. */
@NullMarked
package dev.teem.server.core.player;

import org.jspecify.annotations.NullMarked;
