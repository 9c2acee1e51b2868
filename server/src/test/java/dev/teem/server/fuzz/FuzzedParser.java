package dev.teem.server.fuzz;

import dev.teem.server.admin.ConsoleTarget;
import dev.teem.server.replay.RecordingTarget;
import dev.teem.server.runtime.WireTarget;
import dev.teem.server.save.RecordTarget;
import java.io.IOException;

/**
 * Lists Teem's own parsers, each with its fuzz target. A target that needs package-private classes lives in their
 * package.
 */
enum FuzzedParser {
    WIRE,
    CONTENT,
    TERRAIN,
    CONSOLE,
    RECORDS,
    RECORDINGS;

    FuzzTarget target() throws IOException {
        return switch (this) {
            case WIRE -> new WireTarget();
            case CONTENT -> new ContentTarget();
            case TERRAIN -> new TerrainTarget();
            case CONSOLE -> new ConsoleTarget();
            case RECORDS -> new RecordTarget();
            case RECORDINGS -> new RecordingTarget();
        };
    }
}
