package dev.teem.server.core.terrain;

import dev.teem.server.core.base.LoadRequest;

/**
 * A request for one terrain column, which a worker thread generates and overlays with its saved chunks. The result goes
 * to {@link Terrain#onColumnLoaded}, which uses {@code loadId} to recognize stale answers.
 */
public record ColumnLoad(String space, Generator generator, int columnX, int columnZ, long loadId)
        implements LoadRequest {}
