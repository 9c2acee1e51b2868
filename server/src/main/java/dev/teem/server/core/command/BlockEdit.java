package dev.teem.server.core.command;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Event;

/** The event that a player has changed a block. */
public record BlockEdit(long player, Cell cell, String before, String after) implements Event {}
