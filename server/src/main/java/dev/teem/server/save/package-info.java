/**
 * Writes the tick's checkpoints (all records that changed up to the end of a tick) to disk, and serves its requests for
 * saved records and terrain. {@link dev.teem.server.save.WorldPersistence} is the entry point. {@code RecordType} lists
 * every type of record, and {@code RecordKey} defines the layout of the keys.
 */
@NullMarked
package dev.teem.server.save;

import org.jspecify.annotations.NullMarked;
