package dev.teem.server.core.command;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Event;

/**
 * The event that tells hosts (the studio's game logic) that a player has changed a block.
 *
 * @param before the name of the block that was in the cell
 * @param after the name of the block that is there now
 */
public record BlockEdit(long player, Cell cell, String before, String after) implements Event {}
