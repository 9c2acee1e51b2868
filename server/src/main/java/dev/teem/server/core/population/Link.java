package dev.teem.server.core.population;

import dev.teem.content.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Which spawner a saved creature counts against.
 *
 * @param spawner its name in the space
 * @param player whose room it takes in a spawner around players, or 0
 * @param point the listed cell that it has, or null
 */
public record Link(String spawner, long player, @Nullable Cell point) {}
