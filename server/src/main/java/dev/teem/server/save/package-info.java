/**
 * Writes the tick's checkpoints to disk and serves its load requests. {@link dev.teem.server.save.WorldPersistence} is the entry
 * point. {@code RecordType} lists every type of record, and {@code RecordKey} defines the layout of the keys.
 */
@NullMarked
package dev.teem.server.save;

import org.jspecify.annotations.NullMarked;
