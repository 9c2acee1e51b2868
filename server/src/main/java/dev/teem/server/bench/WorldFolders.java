package dev.teem.server.bench;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Content;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.terrain.Generator;
import java.nio.file.Path;

/** A workload's world: its definitions, the folder that they were read from, and where it is saved. */
record WorldFolders(Content content, Path contentFolder, Path data) {
    /** The space that players are in, unless they have homeworlds. */
    static final String SPACE = "field";

    /** The clients ask for no terrain, so they work out its height as the server does. */
    Ground hills() {
        var terrain = requireNonNull(content.spaces().get(SPACE)).terrain();
        var generator = new Generator(terrain, Space.seedOf(content, SPACE));
        return (x, z) -> generator.surfaceAt(x, z).height();
    }
}
