/**
 * Saves a world in its data folder. {@link dev.teem.storage.Store} keeps the records in RocksDB, and
 * {@link dev.teem.storage.Backups} backs them up and restores them. A folder is checked read-only before anything is
 * written to it, so a folder that is refused stays as it was.
 */
@NullMarked
package dev.teem.storage;

import org.jspecify.annotations.NullMarked;
