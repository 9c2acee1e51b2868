package dev.teem.server.core.terrain;

import dev.teem.server.core.base.Load;

/** Asks for a column: generated, with its saved chunks laid over. The answer goes to {@link Terrain#arrive}. */
public record ColumnLoad(String space, Generator generator, int columnX, int columnZ, long ticket) implements Load {}
