package dev.teem.server.core.population.spawner;

import dev.teem.content.Cell;
import org.jspecify.annotations.Nullable;

/**
 * The saved reference from a creature to the spawner that it counts against.
 *
 * @param spawner the spawner's name in the space
 * @param player the player whose quota the creature uses, if the spawner follows players, or else 0
 * @param point the listed spawn point that the creature occupies, or null
 */
public record SpawnerLink(
        String spawner, long player, @Nullable Cell point) {}
