package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.Spelling;
import dev.teem.content.terrainfile.ModelFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which block each material of a model file becomes: the one named for it, or else {@code otherwise}. */
record BlockMapping(Map<String, Block> named, @Nullable Block otherwise) {

    /** Whether every material of the file, other than air, has a block. */
    boolean covers(ModelFile file) {
        return otherwise != null
                || file.materials().stream()
                        .allMatch(material ->
                                material.isAir() || material.names().stream().anyMatch(named::containsKey));
    }

    /** By material number. Air is left out, so that it leaves the terrain as it is, unless it is named. */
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
                    .orElse(material.isAir() ? null : otherwise);
            if (block != null) {
                blocks.put(material.number(), block);
            } else if (!material.isAir()) {
                throw new IOException("uses " + Spelling.quote(material.names().get(0))
                        + ", which 'blocks' does not map; map it, or give a 'block' for all the rest");
            }
        }
        return blocks;
    }
}
