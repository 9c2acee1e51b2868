package dev.teem.content.condition;

import org.jspecify.annotations.Nullable;

/** A test of one cell. */
public interface Condition {
    /** What absent conditions mean. */
    Condition ALWAYS = facts -> null;

    /** Names the atom that failed, such as "light" or "not biome", or gives null if all hold. */
    @Nullable
    String firstFailure(Facts facts);
}
