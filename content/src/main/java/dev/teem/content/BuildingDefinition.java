package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * A door that creatures can be behind.
 *
 * @param beds any make it a hospital
 * @param doorRate how many may leave in one pass; {@code Integer.MAX_VALUE} for all
 */
public record BuildingDefinition(
        String name, String space, Cell door, @Nullable Residents residents, int stayTicks, int beds, int doorRate) {

    public record Residents(Archetype archetype, int count) {}
}
