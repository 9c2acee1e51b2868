package dev.teem.server.core.terrain;

/**
 * Reports that a terrain column has been loaded into memory. {@code column} includes any edits made since it was
 * loaded.
 */
public record ColumnArrival(int columnX, int columnZ, Column column) {}
