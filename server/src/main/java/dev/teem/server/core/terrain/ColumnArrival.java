package dev.teem.server.core.terrain;

/** A column that has become resident, with any edits made since. */
public record ColumnArrival(int columnX, int columnZ, Column column) {}
