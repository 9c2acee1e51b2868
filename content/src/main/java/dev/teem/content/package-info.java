/**
 * A world's content: the definitions that {@link dev.teem.content.ContentReader} reads from YAML and terrain files.
 * They are immutable, so any thread may read them.
 *
 * <p>Times are in ticks, defaults are filled in, references are resolved, and equal files give equal definitions. An
 * absent cap is {@code Integer.MAX_VALUE} and an absent distance is infinite.
 */
@NullMarked
package dev.teem.content;

import org.jspecify.annotations.NullMarked;
