/**
 * The commands that hosts (the studio's game logic) send in batches, which are lists that run in order on one tick.
 * Each is one record that checks the world and changes it.
 */
@NullMarked
package dev.teem.server.core.command.host;

import org.jspecify.annotations.NullMarked;
