package dev.teem.server.core.terrain;

import dev.teem.server.core.base.LoadRequest;

/**
 * A request for one terrain column (the chunks on 16 by 16 blocks of ground), which a worker thread generates and
 * overlays with its saved chunks. The result goes to {@link Terrain#onColumnLoaded}, which uses {@code loadId} to
 * recognize stale answers. The coordinates count columns, not blocks.
 */
public record ColumnLoad(String space, Generator generator, int columnX, int columnZ, long loadId)
        implements LoadRequest {}
