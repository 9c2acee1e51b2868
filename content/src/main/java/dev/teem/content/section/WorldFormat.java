package dev.teem.content.section;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.UniverseDefinition;
import dev.teem.content.WorldSettings;
import dev.teem.content.condition.Conditions;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.Abandoned;
import dev.teem.content.format.Faults;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Json;
import dev.teem.content.format.Key;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.Scope;
import dev.teem.content.format.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The whole content format. It reads the sections of a world's YAML files, in an order in which each refers only to
 * earlier sections, and generates the format's JSON Schema.
 */
public final class WorldFormat {
    private static final List<Section<?>> SECTIONS = List.of(
            Blocks.SECTION,
            Spaces.SECTION,
            Categories.SECTION,
            Archetypes.SECTION,
            Rules.SECTION,
            Spawners.SECTION,
            Placements.SECTION,
            Directors.SECTION,
            Buildings.SECTION,
            PlayerSpecies.SECTION);
    private static final List<Key<?>> KEYS = keys();

    private final Scope scope = new Scope(new Faults());
    private final MergedFiles files;

    private WorldFormat(Folder folder, ReadBudget budget) {
        files = new MergedFiles(
                folder, new TreeSet<>(KEYS.stream().map(Key::name).toList()), scope, budget);
        TerrainFiles.open(folder, scope, budget);
    }

    /** Reads a world's content. If {@code behaviors} is null, archetypes may name any behavior. */
    public static Content read(Folder folder, @Nullable Set<String> behaviors, ReadBudget budget)
            throws ContentException {
        var format = new WorldFormat(folder, budget);
        format.declareNames(behaviors);
        Content content = format.scope.faults().isStopped() ? null : format.readSections();
        if (content == null || !format.scope.faults().isEmpty()) {
            throw new ContentException(format.scope.faults().sorted());
        }
        return content;
    }

    /** Returns the JSON Schema of a content file, for a server that has these behaviors. */
    public static String schema(Set<String> behaviors) {
        Map<String, Object> schema = Json.object(
                "$schema", "http://json-schema.org/draft-07/schema#",
                "$comment", "Generated from the content reader's keys.",
                "title", "Teem content");
        schema.putAll(new Form<>(Fields::name, KEYS).schema());
        schema.put(
                "definitions",
                Json.object(
                        "conditions",
                        Conditions.schema(),
                        "behavior",
                        Json.object("enum", behaviors.stream().sorted().toList())));
        return Json.write(schema);
    }

    private static List<Key<?>> keys() {
        var keys = new ArrayList<Key<?>>(List.of(MergedFiles.FORMAT, Settings.KEY));
        SECTIONS.forEach(section -> keys.add(section.key()));
        keys.add(Universe.KEY);
        return List.copyOf(keys);
    }

    private void declareNames(@Nullable Set<String> behaviors) {
        SECTIONS.forEach(section ->
                scope.declare(section.noun(), value(section).entries().keySet()));
        Blocks.declareWithAir(value(Blocks.SECTION));
        if (behaviors != null) {
            scope.declare("behavior", behaviors);
        }
    }

    private @Nullable Content readSections() {
        Value world = files.section(Settings.KEY.name());
        scope.setTickRate(Settings.tickRate(world));
        var blocks = read(Blocks.SECTION);
        var spaces = read(Spaces.SECTION);
        boolean spacesAreSound = isComplete(Spaces.SECTION, spaces);
        if (spacesAreSound) {
            scope.declare("biome", Spaces.biomesOf(spaces.values()));
        }
        var categories = read(Categories.SECTION);
        var archetypes = read(Archetypes.SECTION);
        var rules = read(Rules.SECTION);
        var spawners = read(Spawners.SECTION);
        var placements = read(Placements.SECTION);
        var directors = read(Directors.SECTION);
        var buildings = read(Buildings.SECTION);
        var species = read(PlayerSpecies.SECTION);
        if (isComplete(PlayerSpecies.SECTION, species)) {
            PlayerSpecies.settleDefault(species, value(PlayerSpecies.SECTION));
        }
        UniverseDefinition universe = readUniverse();
        WorldSettings settings = Abandoned.orNull(() -> Settings.read(world, spaces.values()));
        if (spacesAreSound
                && !files.has(Universe.KEY.name())
                && spaces.values().stream().allMatch(SpaceDefinition::template)) {
            value(Spaces.SECTION)
                    .fault("players need somewhere to start: a space that is not a template, or a universe");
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
                        universe);
    }

    private @Nullable UniverseDefinition readUniverse() {
        if (!files.has(Universe.KEY.name())) {
            return null;
        }
        Value universe = files.section(Universe.KEY.name());
        if (isComplete(PlayerSpecies.SECTION, Map.of())) {
            universe.fault("a universe needs at least one entry under 'species', whose template makes the homeworlds");
        }
        return Abandoned.orNull(() -> Universe.KEY.type().read(universe));
    }

    private <T> SortedMap<String, T> read(Section<T> section) {
        return section.read(value(section));
    }

    private Value value(Section<?> section) {
        return files.section(section.name());
    }

    /** Returns whether these are all of a section's definitions, with none lost to an error. */
    private boolean isComplete(Section<?> section, Map<String, ?> definitions) {
        return !scope.faults().somethingUnread()
                && definitions.size() == value(section).entries().size();
    }
}
