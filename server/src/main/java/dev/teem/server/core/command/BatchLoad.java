package dev.teem.server.core.command;

import dev.teem.server.core.base.Load;

/** Asks for the {@link SavedBatch} of a key that the world remembers. */
public record BatchLoad(String key) implements Load {}
