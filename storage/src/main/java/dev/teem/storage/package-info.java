/**
 * The data folder. {@link dev.teem.storage.Store} keeps records in RocksDB and {@link dev.teem.storage.Backups} copies
 * them out and back. A folder is examined read-only before anything is written to it, so one that is refused stays as
 * it was.
 */
@NullMarked
package dev.teem.storage;

import org.jspecify.annotations.NullMarked;
