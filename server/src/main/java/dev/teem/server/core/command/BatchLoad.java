package dev.teem.server.core.command;

import dev.teem.server.core.base.LoadRequest;

/**
 * Requests the saved results ({@link SavedBatch}) of a batch key that has been used before, in order to answer a retry.
 */
public record BatchLoad(String key) implements LoadRequest {}
