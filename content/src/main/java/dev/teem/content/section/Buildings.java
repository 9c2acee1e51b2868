package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.BuildingDefinition;
import dev.teem.content.BuildingDefinition.Residents;
import dev.teem.content.Cell;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;

/**
 * Reads the {@code buildings} section of the content YAML, which defines the homes and hospitals that creatures enter.
 */
final class Buildings {
    private static final Type<Integer> HEADS = Numbers.whole(0, 1_000_000);

    private static final Key<Archetype> ARCHETYPE = Key.required(
            "archetype",
            Archetypes.REFERENCE.where(
                    archetype -> archetype.behavior().equals("commute"),
                    archetype -> "residents need 'behavior: commute', but '" + archetype.name() + "' has "
                            + archetype.behavior()),
            "An archetype with the commute behavior.");
    private static final Key<Integer> COUNT = Key.withDefault("count", HEADS, "1", "How many live here.");

    private static final Key<String> SPACE = Key.required("space", Spaces.NAME, "The space that it stands in.");
    private static final Key<Cell> DOOR = Key.required(
            "door", Types.cell(Numbers.COORDINATE, Terrains.SURFACE), "The cell where creatures go in and come out.");
    private static final Key<Residents> RESIDENTS = Key.optional(
            "residents",
            new Form<>(fields -> new Residents(fields.get(ARCHETYPE), fields.get(COUNT)), ARCHETYPE, COUNT),
            "Persistent creatures, made once, inside.");
    private static final Key<Integer> STAY =
            Key.withDefault("stay", Numbers.time(0), "512", "How long one visit lasts.");
    private static final Key<Integer> BEDS = Key.withDefault("beds", HEADS, "0", "Beds make a hospital.");
    private static final Key<Integer> DOOR_RATE =
            Key.optional("door_rate", Numbers.POSITIVE, "How many may leave every 16 ticks; default all who are due.");

    static final Section<BuildingDefinition> SECTION = new Section<>(
            "buildings",
            "building",
            BuildingDefinition.class,
            new Form<>(Buildings::building, SPACE, DOOR, RESIDENTS, STAY, BEDS, DOOR_RATE),
            "Homes and hospitals.");

    private Buildings() {}

    private static BuildingDefinition building(Fields fields) {
        return new BuildingDefinition(
                fields.name(),
                fields.get(SPACE),
                fields.get(DOOR),
                fields.find(RESIDENTS),
                fields.get(STAY),
                fields.get(BEDS),
                fields.get(DOOR_RATE, Integer.MAX_VALUE));
    }
}
