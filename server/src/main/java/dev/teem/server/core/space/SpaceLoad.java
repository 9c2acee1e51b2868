package dev.teem.server.core.space;

import dev.teem.server.core.base.LoadRequest;

/**
 * A request to read the {@link SpaceRecords} of a space (a separate map) from disk. The answer comes as an input of a
 * later tick.
 */
public record SpaceLoad(String name) implements LoadRequest {}
