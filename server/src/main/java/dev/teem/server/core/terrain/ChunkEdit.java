package dev.teem.server.core.terrain;

/**
 * One tick's change to a chunk that is in memory: the chunk when the tick began, and the chunk now. The two always
 * differ.
 */
public record ChunkEdit(int chunkX, int chunkY, int chunkZ, Chunk before, Chunk after) {}
