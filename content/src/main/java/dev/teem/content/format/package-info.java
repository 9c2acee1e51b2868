/**
 * Turns YAML into typed values, and knows nothing of the game. An {@code ObjectSchema} lists its {@code SchemaKey}s
 * once, and both the reader and the JSON Schema follow from that list.
 *
 * <p>An error skips only the value that it is in, so one reading reports all errors. Whatever depends on a bad value is
 * dropped without a second error.
 */
@NullMarked
package dev.teem.content.format;

import org.jspecify.annotations.NullMarked;
