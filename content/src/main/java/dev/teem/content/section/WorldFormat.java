package dev.teem.content.section;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.GoalCatalog;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.UniverseDefinition;
import dev.teem.content.WorldSettings;
import dev.teem.content.condition.Conditions;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.ErrorCollector;
import dev.teem.content.format.Json;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.YamlValue;
import dev.teem.content.mesh.TriangleMesh;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The whole content format. It reads the sections of a world's YAML files, in an order in which each refers only to
 * earlier sections, and generates the format's JSON Schema.
 */
public final class WorldFormat {
    private static final List<Section<?>> SECTIONS = List.of(
            BlocksSection.SECTION,
            SpacesSection.SECTION,
            FlagsSection.SECTION,
            ZonesSection.SECTION,
            CategoriesSection.SECTION,
            FactionsSection.SECTION,
            EffectsSection.SECTION,
            BehaviorsSection.SECTION,
            ArchetypesSection.SECTION,
            RulesSection.SECTION,
            SpawnersSection.SECTION,
            PlacementsSection.SECTION,
            DirectorsSection.SECTION,
            BuildingsSection.SECTION,
            SpeciesSection.SECTION);
    private static final List<SchemaKey<?>> KEYS = keys();

    private final ParseContext context = new ParseContext(new ErrorCollector());
    private final MergedFiles files;

    private WorldFormat(Folder folder, ReadBudget budget, Collection<TriangleMesh> meshesInForce) {
        files = new MergedFiles(
                folder, new TreeSet<>(KEYS.stream().map(SchemaKey::name).toList()), context, budget);
        TerrainFiles.register(folder, context, budget);
        MeshFiles.register(folder, context, budget, meshesInForce);
    }

    /** Reads a world's content. A level that equals one of {@code meshesInForce} shares that mesh. */
    public static Content read(
            Folder folder, GoalCatalog goals, ReadBudget budget, Collection<TriangleMesh> meshesInForce)
            throws ContentException {
        var format = new WorldFormat(folder, budget, meshesInForce);
        format.declareNames();
        Content content = format.context.errors().isStopped() ? null : format.readSections(goals);
        if (content == null || !format.context.errors().isEmpty()) {
            throw new ContentException(format.context.errors().sorted());
        }
        return content;
    }

    /** Returns the JSON Schema of a content file, for a server that has these goals. */
    public static String jsonSchema(GoalCatalog goals) {
        Map<String, Object> schema = Json.object(
                "$schema", "http://json-schema.org/draft-07/schema#",
                "$comment", "Generated from the content reader's keys.",
                "title", "Teem content");
        schema.putAll(new ObjectSchema<>(ParsedFields::name, KEYS).jsonSchema());
        Map<String, Object> definitions = Conditions.SPAWN.jsonDefinition();
        definitions.putAll(Conditions.GOAL.jsonDefinition());
        definitions.putAll(BehaviorsSection.jsonDefinitions(goals));
        schema.put("definitions", definitions);
        return Json.write(schema);
    }

    private static List<SchemaKey<?>> keys() {
        var keys = new ArrayList<SchemaKey<?>>(List.of(MergedFiles.FORMAT, WorldSection.KEY));
        SECTIONS.forEach(section -> keys.add(section.key()));
        keys.add(UniverseSection.KEY);
        return List.copyOf(keys);
    }

    private void declareNames() {
        SECTIONS.forEach(section ->
                context.declare(section.noun(), value(section).entries().keySet()));
        BlocksSection.declareWithAir(value(BlocksSection.SECTION));
    }

    private @Nullable Content readSections(GoalCatalog goals) {
        YamlValue world = files.section(WorldSection.KEY.name());
        context.setTickRate(WorldSection.tickRate(world));
        var blocks = read(BlocksSection.SECTION);
        if (isComplete(BlocksSection.SECTION, blocks)) {
            MovementKeys.declareBlocks(context, blocks.values());
        }
        var spaces = read(SpacesSection.SECTION);
        boolean spacesAreSound = isComplete(SpacesSection.SECTION, spaces);
        if (spacesAreSound) {
            context.declare("biome", SpacesSection.biomesOf(spaces.values()));
            Conditions.declareSpaces(context, spaces.values());
        }
        var flags = FlagsSection.read(value(FlagsSection.SECTION));
        var zones = ZonesSection.read(value(ZonesSection.SECTION));
        var categories = read(CategoriesSection.SECTION);
        var factions = FactionsSection.read(value(FactionsSection.SECTION));
        var effects = EffectsSection.read(value(EffectsSection.SECTION));
        var behaviors = BehaviorsSection.read(value(BehaviorsSection.SECTION), goals);
        var archetypes = read(ArchetypesSection.SECTION);
        var rules = read(RulesSection.SECTION);
        var spawners = read(SpawnersSection.SECTION);
        var placements = read(PlacementsSection.SECTION);
        var directors = read(DirectorsSection.SECTION);
        var buildings = read(BuildingsSection.SECTION);
        var species = read(SpeciesSection.SECTION);
        if (isComplete(SpeciesSection.SECTION, species)) {
            SpeciesSection.resolveDefault(species, value(SpeciesSection.SECTION));
        }
        UniverseDefinition universe = readUniverse();
        WorldSettings settings = SkipValueException.orNull(() -> WorldSection.read(world, spaces.values()));
        if (spacesAreSound
                && !files.has(UniverseSection.KEY.name())
                && spaces.values().stream().allMatch(SpaceDefinition::template)) {
            value(SpacesSection.SECTION)
                    .addError("players need somewhere to start: a space that is not a template, or a universe");
        }
        return settings == null
                ? null
                : new Content(
                        settings,
                        blocks,
                        spaces,
                        categories,
                        archetypes,
                        rules,
                        spawners,
                        placements,
                        directors,
                        buildings,
                        species,
                        universe,
                        factions,
                        effects,
                        behaviors,
                        flags,
                        zones);
    }

    private @Nullable UniverseDefinition readUniverse() {
        if (!files.has(UniverseSection.KEY.name())) {
            return null;
        }
        YamlValue universe = files.section(UniverseSection.KEY.name());
        if (isComplete(SpeciesSection.SECTION, Map.of())) {
            universe.addError(
                    "a universe needs at least one entry under 'species', whose template makes the homeworlds");
        }
        return SkipValueException.orNull(() -> UniverseSection.KEY.valueSchema().read(universe));
    }

    private <T> SortedMap<String, T> read(Section<T> section) {
        return section.read(value(section));
    }

    private YamlValue value(Section<?> section) {
        return files.section(section.name());
    }

    /** Returns whether these are all of a section's definitions, with none lost to an error. */
    private boolean isComplete(Section<?> section, Map<String, ?> definitions) {
        return !context.errors().hasUnreadableContent()
                && definitions.size() == value(section).entries().size();
    }
}
