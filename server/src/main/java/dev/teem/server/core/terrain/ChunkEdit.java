package dev.teem.server.core.terrain;

/** A resident chunk as it was when the tick began, and as it is now. The two differ. */
public record ChunkEdit(int chunkX, int chunkY, int chunkZ, Chunk before, Chunk after) {}
