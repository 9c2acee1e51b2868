package dev.teem.server.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.terrain.Generator;
import java.nio.file.Path;

/**
 * A benchmark world on disk: its parsed content, the folder that the content was read from, and the data folder in
 * which the world is saved.
 */
record WorldFolders(Content content, Path contentFolder, Path data) {
    /** The space that players are in, unless they have homeworlds. */
    static final String SPACE = "field";

    /**
     * Returns the ground heights of the world's terrain. The clients request no terrain, so they compute the heights
     * with the server's generator.
     */
    HeightLookup hills() {
        var terrain = requireNonNull(content.spaces().get(SPACE)).terrain();
        var generator = new Generator(terrain, Space.seedOf(content, SPACE));
        return (x, z) -> generator.surfaceAt(x, z).height();
    }
}
