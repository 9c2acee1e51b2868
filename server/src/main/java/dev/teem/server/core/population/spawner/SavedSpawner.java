package dev.teem.server.core.population.spawner;

import dev.teem.content.Cell;
import dev.teem.server.core.base.SavedRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The saved state of a spawner. Its definition and position come from the content, and its living creatures are found
 * through the {@link SpawnerLink} saved with each creature.
 */
public record SavedSpawner(String space, String name, long id, OperatorOverride override, List<Respawn> respawns)
        implements SavedRecord {
    /** An operator's setting from the console, which takes precedence over the content. */
    public enum OperatorOverride {
        NONE,
        ENABLED,
        DISABLED,
        DELETED
    }

    /**
     * A respawn delay, which keeps one place in a quota empty until {@code dueTick}. {@code player} and {@code point}
     * are as in {@link SpawnerLink}.
     */
    public record Respawn(
            long dueTick, long player, @Nullable Cell point) {}
}
