package dev.teem.content.section;

import dev.teem.content.Archetype;
import dev.teem.content.BuildingDefinition;
import dev.teem.content.BuildingDefinition.Residents;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.List;

/**
 * Reads the {@code buildings} section of the content YAML, which defines the homes and hospitals that creatures enter.
 */
final class BuildingsSection {
    private static final ValueSchema<Integer> OCCUPANT_COUNT = NumberSchemas.integer(0, 1_000_000);

    private static final SchemaKey<Archetype> ARCHETYPE = SchemaKey.required(
            "archetype",
            ValueSchema.of(ArchetypesSection.REFERENCE.jsonSchema(), BuildingsSection::residentArchetype),
            "An archetype whose behavior has the commute goal.");
    private static final SchemaKey<Integer> COUNT =
            SchemaKey.withDefault("count", OCCUPANT_COUNT, "1", "How many live here.");

    private static final SchemaKey<String> SPACE =
            SchemaKey.required("space", SpacesSection.NAME, "The space that it stands in.");
    private static final SchemaKey<Cell> DOOR =
            SchemaKey.required("door", ValueSchemas.CELL, "The cell where creatures go in and come out.");
    private static final SchemaKey<Residents> RESIDENTS = SchemaKey.optional(
            "residents",
            new ObjectSchema<>(fields -> new Residents(fields.get(ARCHETYPE), fields.get(COUNT)), ARCHETYPE, COUNT),
            "Persistent creatures, made once, inside.");
    private static final SchemaKey<Integer> STAY =
            SchemaKey.withDefault("stay", NumberSchemas.time(0), "512", "How long one visit lasts.");
    private static final SchemaKey<Integer> BEDS =
            SchemaKey.withDefault("beds", OCCUPANT_COUNT, "0", "Beds make a hospital.");
    private static final SchemaKey<Integer> DOOR_RATE = SchemaKey.optional(
            "door_rate", NumberSchemas.POSITIVE, "How many may leave every 16 ticks; default all who are due.");

    static final Section<BuildingDefinition> SECTION = new Section<>(
            "buildings",
            "building",
            BuildingDefinition.class,
            new ObjectSchema<>(BuildingsSection::building, SPACE, DOOR, RESIDENTS, STAY, BEDS, DOOR_RATE),
            "Homes and hospitals.");

    private BuildingsSection() {}

    private static Archetype residentArchetype(YamlValue value) {
        Archetype archetype = ArchetypesSection.REFERENCE.read(value);
        if (archetype.goals().goals().stream().noneMatch(goal -> goal.type().forResidents())) {
            List<String> suitable = GoalReader.of(value.context()).goalsForResidents();
            throw value.refuse("residents need a behavior with the goal " + String.join(" or ", suitable) + ", but '"
                    + archetype.name() + "' has the behavior " + archetype.behavior());
        }
        return archetype;
    }

    private static void checkDoor(ParsedFields fields) {
        Cell door = fields.get(DOOR);
        var level = FloorChecker.levelOf(fields.get(SPACE), fields);
        if (level != null) {
            FloorChecker.checkDoor(level, door, fields, DOOR);
        } else if (door.y() < 0 || door.y() > TerrainDefinition.MAX_Y + 1) {
            fields.addError(DOOR, "on voxels, the y of 'door' must be from 0 to " + (TerrainDefinition.MAX_Y + 1));
        }
    }

    private static void checkResidents(ParsedFields fields) {
        Residents residents = fields.find(RESIDENTS);
        if (residents != null) {
            MovementChecker.check(List.of(residents.archetype()), fields.get(SPACE), fields, RESIDENTS);
        }
    }

    private static BuildingDefinition building(ParsedFields fields) {
        fields.check(BuildingsSection::checkDoor);
        fields.check(BuildingsSection::checkResidents);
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
