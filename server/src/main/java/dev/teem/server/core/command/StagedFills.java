package dev.teem.server.core.command;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.server.core.terrain.Terrain;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Tracks the terrains that have staged fills: block changes that are not yet packed into their chunks. Staging lets
 * consecutive fill commands, sent together or not, pack each chunk only once.
 */
public final class StagedFills {
    private final Set<Terrain> terrains = new LinkedHashSet<>();
    private int chunks;

    /** Stages a fill. Returns how many more chunks must be packed because of it. */
    public int fill(Terrain terrain, Box cells, Block block) {
        int newChunks = terrain.stageFill(cells, block);
        terrains.add(terrain);
        chunks += newChunks;
        if (chunks >= Terrain.MAX_STAGED_CHUNKS) {
            apply();
        }
        return newChunks;
    }

    /** Applies all staged fills. Call it before anything other than a fill runs. */
    void apply() {
        if (!terrains.isEmpty()) {
            terrains.forEach(Terrain::applyStagedFills);
            terrains.clear();
            chunks = 0;
        }
    }
}
