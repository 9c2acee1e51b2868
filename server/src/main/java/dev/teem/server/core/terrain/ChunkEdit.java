package dev.teem.server.core.terrain;

/**
 * One tick's change to a chunk (a cube of terrain, 16 blocks a side) that is in memory: the chunk when the tick began,
 * and the chunk now. The two always differ. The coordinates count chunks, not blocks.
 */
public record ChunkEdit(int chunkX, int chunkY, int chunkZ, Chunk before, Chunk after) {}
