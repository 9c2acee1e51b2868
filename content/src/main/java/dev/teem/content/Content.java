package dev.teem.content;

import dev.teem.content.mesh.TriangleMesh;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All the definitions of one world, as {@link ContentReader} reads them from its YAML and terrain files. It is
 * immutable. Every map is sorted by name, and {@code blocks} leaves out the built-in air. The built-in faction
 * and behaviors are included in their maps.
 */
public record Content(
        WorldSettings world,
        SortedMap<String, Block> blocks,
        SortedMap<String, SpaceDefinition> spaces,
        SortedMap<String, Category> categories,
        SortedMap<String, Archetype> archetypes,
        SortedMap<String, SpawnRule> rules,
        SortedMap<String, SpawnerDefinition> spawners,
        SortedMap<String, Placement> placements,
        SortedMap<String, DirectorDefinition> directors,
        SortedMap<String, BuildingDefinition> buildings,
        SortedMap<String, Species> species,
        @Nullable UniverseDefinition universe,
        SortedMap<String, Faction> factions,
        SortedMap<String, Effect> effects,
        SortedMap<String, BehaviorDefinition> behaviors,
        SortedMap<String, FlagDefinition> flags,
        SortedMap<String, Zone> zones) {

    public Content {
        blocks = unmodifiableCopy(blocks);
        spaces = unmodifiableCopy(spaces);
        categories = unmodifiableCopy(categories);
        archetypes = unmodifiableCopy(archetypes);
        rules = unmodifiableCopy(rules);
        spawners = unmodifiableCopy(spawners);
        placements = unmodifiableCopy(placements);
        directors = unmodifiableCopy(directors);
        buildings = unmodifiableCopy(buildings);
        species = unmodifiableCopy(species);
        factions = unmodifiableCopy(factions);
        effects = unmodifiableCopy(effects);
        behaviors = unmodifiableCopy(behaviors);
        flags = unmodifiableCopy(flags);
        zones = unmodifiableCopy(zones);
    }

    /** Returns the built-in faction of players and their pets. */
    public Faction playersFaction() {
        return Objects.requireNonNull(factions.get(Faction.PLAYERS));
    }

    /** Returns the block with this name, which may be air, or null if there is none. */
    public @Nullable Block block(String name) {
        return name.equals(Block.AIR.name()) ? Block.AIR : blocks.get(name);
    }

    /** Returns whether the content defines a space of this name that is not a template. Such a space always exists. */
    public boolean isNamedSpace(String name) {
        var space = spaces.get(name);
        return space != null && !space.template();
    }

    /** Returns the names of the spaces that are not templates, in order. */
    public List<String> namedSpaces() {
        return spaces.keySet().stream().filter(this::isNamedSpace).toList();
    }

    /** Returns the species of a player who does not choose one, or null if the world has no species. */
    public @Nullable Species defaultSpecies() {
        return species.values().stream().filter(Species::isDefault).findFirst().orElse(null);
    }

    /** Returns the meshes of the spaces' levels, each once. */
    List<TriangleMesh> meshes() {
        return spaces.values().stream()
                .map(space -> space.terrain().mesh())
                .filter(Objects::nonNull)
                .map(TerrainDefinition.Mesh::triangles)
                .distinct()
                .toList();
    }

    /** Returns the memory that the decoded terrain files take. A file counts once, however often it is placed. */
    long decodedTerrainBytes() {
        var bytesByGrid = new IdentityHashMap<Object, Long>();
        for (SpaceDefinition space : spaces.values()) {
            if (space.terrain().base() instanceof TerrainDefinition.HeightmapBase map) {
                bytesByGrid.put(map.heights(), map.heights().bytes());
            }
            space.terrain()
                    .models()
                    .forEach(model ->
                            bytesByGrid.put(model.voxels(), model.voxels().bytes()));
        }
        meshes().forEach(mesh -> bytesByGrid.put(mesh, mesh.bytes()));
        return bytesByGrid.values().stream().mapToLong(Long::longValue).sum();
    }

    private static <T> SortedMap<String, T> unmodifiableCopy(Map<String, T> definitions) {
        return Collections.unmodifiableSortedMap(new TreeMap<>(definitions));
    }
}
