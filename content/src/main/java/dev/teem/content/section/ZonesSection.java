package dev.teem.content.section;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Zone;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.SortedMap;

/** Reads the {@code zones} section of the content YAML, which names boxes of cells and gives them rules. */
final class ZonesSection {
    /** A player's move may be compared with every zone, if all of them overlap. */
    private static final int MAX_ZONES = 4096;

    private static final SchemaKey<String> SPACE =
            SchemaKey.required("space", SpacesSection.NAME, "In a template, every space made from it has this zone.");
    private static final SchemaKey<Cell> FROM = SchemaKey.required("from", ValueSchemas.CELL, "One corner cell.");
    private static final SchemaKey<Cell> TO =
            SchemaKey.required("to", ValueSchemas.CELL, "The opposite corner cell. Both corners are inside.");
    private static final SchemaKey<Boolean> PVP = SchemaKey.optional(
            "pvp", ValueSchemas.BOOLEAN, "Whether players may hurt each other here; default as in world.players.");
    private static final SchemaKey<Boolean> BUILD = SchemaKey.optional(
            "build", ValueSchemas.BOOLEAN, "Whether players may edit blocks here; default as in world.players.");

    static final Section<Zone> SECTION = new Section<>(
            "zones",
            "zone",
            Zone.class,
            new ObjectSchema<>(ZonesSection::zone, SPACE, FROM, TO, PVP, BUILD),
            "Named boxes, with events for hosts and their own rules for players.");

    private ZonesSection() {}

    static SortedMap<String, Zone> read(YamlValue section) {
        SECTION.checkSize(section, MAX_ZONES);
        return SECTION.read(section);
    }

    private static void checkBuild(ParsedFields fields) {
        if (fields.get(BUILD, false) && FloorChecker.levelOf(fields.get(SPACE), fields) != null) {
            fields.addError(BUILD, "'build: true' does nothing on a mesh, which has no blocks to change");
        }
    }

    private static Zone zone(ParsedFields fields) {
        fields.check(ZonesSection::checkBuild);
        var box = Box.between(fields.get(FROM), fields.get(TO));
        return new Zone(fields.name(), fields.get(SPACE), box, fields.find(PVP), fields.find(BUILD));
    }
}
