package dev.teem.server.core.terrain;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Event;

/**
 * An event that asks a host (the studio's game logic) to supply the terrain column whose lowest corner is
 * {@code origin}. It occurs only in spaces whose terrain comes from a host.
 */
public record ColumnWanted(Cell origin) implements Event {}
