package dev.teem.server.core.population;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Saved;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a spawner. Its definition and position come from the content, and its living creatures are found
 * through the {@link Link} saved with each creature.
 */
public record SavedSpawner(String space, String name, long id, Ruling ruling, List<Respawn> respawns) implements Saved {
    /** An operator's setting from the console, which takes precedence over the content. */
    public enum Ruling {
        NONE,
        ENABLED,
        DISABLED,
        DELETED
    }

    /**
     * A respawn delay, which keeps one place in a quota empty until {@code dueTick}. {@code player} and {@code point}
     * are as in {@link Link}.
     */
    public record Respawn(
            long dueTick, long player, @Nullable Cell point) {}
}
