package dev.teem.server.core.terrain;

/**
 * Reports that a terrain column (the chunks on 16 by 16 blocks of ground) has been loaded into memory.
 * Its coordinates count columns, not blocks.
 */
public record ColumnArrival(int columnX, int columnZ) {}
