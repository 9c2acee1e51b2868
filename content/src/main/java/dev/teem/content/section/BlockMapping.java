package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.NameSuggester;
import dev.teem.content.terrainfile.ModelFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says which block each material of a voxel model file becomes: the block named for that material, or else the default
 * block.
 */
record BlockMapping(Map<String, Block> named, @Nullable Block defaultBlock) {

    /** Whether every material of the file, other than air, has a block. */
    boolean covers(ModelFile file) {
        return defaultBlock != null
                || file.materials().stream()
                        .allMatch(material ->
                                material.isAir() || material.names().stream().anyMatch(named::containsKey));
    }

    /**
     * Returns the blocks by material number. Air is left out unless the mapping names it, so that it leaves the terrain
     * as it is.
     */
    Map<Integer, Block> blocksFor(ModelFile file) throws IOException {
        for (String name : named.keySet()) {
            file.checkMaterialName(name);
        }
        var blocks = new HashMap<Integer, Block>();
        for (ModelFile.Material material : file.materials()) {
            Block block = material.names().stream()
                    .map(named::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(material.isAir() ? null : defaultBlock);
            if (block != null) {
                blocks.put(material.number(), block);
            } else if (!material.isAir()) {
                throw new IOException(
                        "uses " + NameSuggester.quote(material.names().get(0))
                                + ", which 'blocks' does not map; map it, or give a 'block' for all the rest");
            }
        }
        return blocks;
    }
}
