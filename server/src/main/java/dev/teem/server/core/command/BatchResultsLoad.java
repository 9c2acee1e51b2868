package dev.teem.server.core.command;

import dev.teem.server.core.base.LoadRequest;

/**
 * Asks the disk for the saved results ({@link SavedBatch}) of a batch of commands that has already run, because a batch
 * with the same idempotency key has been sent again.
 */
public record BatchResultsLoad(String key) implements LoadRequest {}
