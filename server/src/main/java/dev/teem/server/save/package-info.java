/**
 * Carries the core's checkpoints to the disk, and answers its loads. {@link dev.teem.server.save.Vault} is the door.
 * {@code Shelf} lists every kind of record, and {@code Key} says where each lies.
 */
@NullMarked
package dev.teem.server.save;

import org.jspecify.annotations.NullMarked;
