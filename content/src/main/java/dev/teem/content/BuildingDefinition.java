package dev.teem.content;

import org.jspecify.annotations.Nullable;

/**
 * The definition of a building: a door cell behind which creatures wait, out of the world.
 *
 * @param residents the persistent creatures that live here and are created once, or null for none
 * @param stayTicks how long one visit lasts
 * @param beds a building with any beds is a hospital
 * @param doorRate how many occupants may leave every 16 ticks, or {@code Integer.MAX_VALUE} for all that are due
 */
public record BuildingDefinition(
        String name, String space, Cell door, @Nullable Residents residents, int stayTicks, int beds, int doorRate) {

    public record Residents(Archetype archetype, int count) {}
}
