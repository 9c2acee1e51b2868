/**
 * Turns YAML into typed values, knowing nothing of the game. A {@code Form} lists its {@code Key}s once, and both the
 * reading and the JSON Schema follow from that list. A fault abandons only the value that it is in, so one reading
 * reports them all, and what depends on a faulty value is dropped without a second complaint.
 */
@NullMarked
package dev.teem.content.format;

import org.jspecify.annotations.NullMarked;
