package dev.teem.content.section;

import dev.teem.content.Cell;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.SpaceDefinition.Population;
import dev.teem.content.Spelling;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * Reads the {@code spaces} section of the content YAML, which defines the world's separate maps and their templates.
 */
final class Spaces {
    static final Type<String> NAME = Types.nameOf("space");

    private static final Population USUAL = Population.DEFAULT;
    private static final Key<Integer> AMBIENT_CAP =
            Key.withDefault("ambient_cap", Numbers.COUNT, "" + USUAL.ambientCap(), "The most ambient creatures.");
    private static final Key<Integer> ENCOUNTER_CEILING = Key.withDefault(
            "encounter_ceiling", Numbers.COUNT, "" + USUAL.encounterCeiling(), "The most creatures of directors.");
    private static final Key<Integer> SPAWNS_PER_TICK = Key.withDefault(
            "spawns_per_tick", Numbers.COUNT, "" + USUAL.spawnsPerTick(), "How many leave the spawn queue in a tick.");
    private static final Key<Integer> ENTITY_LIMIT =
            Key.withDefault("entity_limit", Numbers.COUNT, "" + USUAL.entityLimit(), "The most creatures and drops.");

    private static final Key<Boolean> PUBLIC =
            Key.withDefault("public", Types.FLAG, "true", "Whether any player may travel here.");
    private static final Key<Boolean> TEMPLATE = Key.withDefault(
            "template", Types.FLAG, "false", "A template exists only as homeworlds and spaces that a host creates.");
    private static final Key<Cell> START =
            Key.optional("start", Types.CELL, "Where travelers arrive; default the surface at x 0, z 0.");
    private static final Key<TerrainDefinition> TERRAIN = Key.withDefault(
            "terrain", Terrains.FORM, "{}", "One of flat, hills, heightmap and host, or air; then fills and models.");
    private static final Key<Population> POPULATION = Key.withDefault(
            "population",
            new Form<>(Spaces::population, AMBIENT_CAP, ENCOUNTER_CEILING, SPAWNS_PER_TICK, ENTITY_LIMIT),
            "{}",
            "The space's own caps.");

    static final Section<SpaceDefinition> SECTION = new Section<>(
            "spaces",
            "space",
            SpaceDefinition.class,
            new Form<>(Spaces::space, PUBLIC, TEMPLATE, START, TERRAIN, POPULATION),
            "The voxel spaces of the world.");

    private Spaces() {}

    static Set<String> biomesOf(Collection<SpaceDefinition> spaces) {
        var biomes = new HashSet<>(Set.of(TerrainDefinition.DEFAULT_BIOME));
        for (SpaceDefinition space : spaces) {
            biomes.add(space.terrain().base().biome());
            space.terrain().biomes().forEach(biome -> biomes.add(biome.name()));
        }
        return biomes;
    }

    private static SpaceDefinition space(Fields fields) {
        if (SpaceDefinition.isOfHomeworld(fields.name())) {
            fields.fault("names like " + Spelling.quote(fields.name()) + " are kept for players' homeworlds");
        }
        return new SpaceDefinition(
                fields.name(),
                fields.get(PUBLIC),
                fields.get(TEMPLATE),
                fields.find(START),
                fields.get(TERRAIN),
                fields.get(POPULATION));
    }

    private static Population population(Fields fields) {
        return new Population(
                fields.get(AMBIENT_CAP),
                fields.get(ENCOUNTER_CEILING),
                fields.get(SPAWNS_PER_TICK),
                fields.get(ENTITY_LIMIT));
    }
}
