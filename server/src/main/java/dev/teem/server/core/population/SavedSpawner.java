package dev.teem.server.core.population;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Saved;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A spawner's own state. Its definition and place come from the content, and its living from the creatures' links. */
public record SavedSpawner(String space, String name, long id, Ruling ruling, List<Respawn> respawns) implements Saved {
    /** What an operator has decided, which outranks the content. */
    public enum Ruling {
        NONE,
        ENABLED,
        DISABLED,
        DELETED
    }

    /** A place that stays empty until a tick. {@code player} and {@code point} are as in {@link Link}. */
    public record Respawn(
            long dueTick, long player, @Nullable Cell point) {}
}
