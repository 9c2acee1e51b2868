/**
 * What a world is made of, as immutable definitions that any thread may read. Times are in ticks, defaults are filled
 * in, references are resolved, and equal content gives equal definitions. An absent cap is {@code Integer.MAX_VALUE}
 * and an absent distance is infinite.
 */
@NullMarked
package dev.teem.content;

import org.jspecify.annotations.NullMarked;
