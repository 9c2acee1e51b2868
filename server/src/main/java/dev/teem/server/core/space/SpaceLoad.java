package dev.teem.server.core.space;

import dev.teem.server.core.base.LoadRequest;

/** A request to read a space's {@link SpaceRecords} from disk. */
public record SpaceLoad(String name) implements LoadRequest {}
