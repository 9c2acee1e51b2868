package dev.teem.server.core.space;

import dev.teem.server.core.base.Load;

/** Asks for a space's {@link SpaceRecords}. */
public record SpaceLoad(String name) implements Load {}
