package dev.teem.server.core.population.cap;

import dev.teem.content.Cell;
import org.jspecify.annotations.Nullable;

/**
 * The wait after a spawner's creature is killed, which keeps one place in a {@link SpawnQuota} empty.
 *
 * @param dueTick the tick on which the place is free again
 * @param player the player whose quota it is, if the spawner follows players, or else 0
 * @param point the listed spawn point that stays empty, or null
 */
public record RespawnDelay(
        long dueTick, long player, @Nullable Cell point) {}
