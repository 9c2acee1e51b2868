package dev.teem.server.core.terrain;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Event;

/** A host is asked to supply the column whose lowest corner is {@code origin}. */
public record ColumnWanted(Cell origin) implements Event {}
