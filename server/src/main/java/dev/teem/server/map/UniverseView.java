package dev.teem.server.map;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.server.admin.world.NodeAnswers;
import dev.teem.server.admin.world.RequestTarget;
import dev.teem.server.core.World;
import dev.teem.server.core.player.Homeworld;
import dev.teem.server.core.universe.Universe;
import dev.teem.server.core.universe.UniverseMapQuery;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds the live map's view of the universe, the 2D map of galaxies, sectors and orbital systems on which players'
 * homeworlds are placed. Each query copies what it needs on the tick thread, and returns a supplier that does the rest
 * on a worker thread.
 */
final class UniverseView {
    private static final int MAX_SECTORS = 4096;
    private static final int MAX_CELLS = 60_000;
    private static final int MAX_GENERATED_SYSTEMS = 20_000;

    /** A galaxy's footprint. */
    record Galaxy(String name, Footprint footprint) {}

    /**
     * The fixed layout of the universe in the requested area. Sectors and systems are left out if the area has too many
     * to draw.
     *
     * @param systems the x, y and size of each system, as a flat list
     */
    record Stars(int width, int height, List<Galaxy> galaxies, List<Footprint> sectors, IntList systems) {}

    /**
     * The homeworld of a player who is online.
     *
     * @param player the player's name
     * @param space the name of the homeworld's space
     * @param x the lowest corner of its orbital system, with {@code y}, in universe units
     * @param size the side of that system
     */
    record Home(String player, String space, int x, int y, int size) {}

    /**
     * A recent search for the system of a new homeworld.
     *
     * @param player the name of the player who got that homeworld, or ""
     * @param report the search's outcome, and then its details, as lines
     */
    record Search(String player, List<String> report) {}

    /**
     * The state of the universe that changes as players join, including the radius of the spawn ring on which new
     * homeworlds are placed.
     *
     * @param holdings how many settlements players have in the whole universe
     * @param systems how many orbital systems have a holding, and so count as generated
     * @param held the x, y, size and number of holdings of each generated system, as a flat list; only the newest
     *     systems if there are too many
     * @param searches the recent searches, oldest first
     * @param unanswered the addresses of the nodes whose players are missing from {@code homes}
     */
    record Ring(
            int radius,
            long holdings,
            long systems,
            IntList held,
            List<Home> homes,
            List<Search> searches,
            List<String> unanswered) {}

    /** The homeworlds of the players who are online on one node. */
    record NodeHomes(List<Home> homes) {}

    private UniverseView() {}

    static Supplier<Stars> stars(World world, Footprint area) {
        var definition = require(world.universe()).definition();
        long seed = world.content().world().seed();
        return () -> buildStars(definition, seed, area);
    }

    private static Stars buildStars(UniverseDefinition definition, long seed, Footprint area) {
        var mapQuery = new UniverseMapQuery(definition, seed);
        var sectors = mapQuery.sectorsOverlapping(area, MAX_SECTORS);
        var systems = new IntArrayList();
        for (var system : mapQuery.systemsOverlapping(area, sectors, MAX_CELLS)) {
            systems.addAll(IntList.of(system.x(), system.y(), system.width()));
        }
        var galaxies = definition.galaxies().stream()
                .filter(galaxy -> galaxy.footprint().overlaps(area))
                .limit(MAX_SECTORS)
                .map(galaxy -> new Galaxy(galaxy.name(), galaxy.footprint()))
                .toList();
        var footprints = sectors.stream().map(Sector::footprint).toList();
        return new Stars(definition.width(), definition.height(), galaxies, footprints, systems);
    }

    static Supplier<Ring> ring(World world, Footprint area, NodeAnswers<NodeHomes> homes) {
        var universe = require(RequestTarget.universeOf(world));
        var generated = universe.generated();
        var searches = universe.recentSearches();
        int radius = universe.radius();
        long holdings = universe.holdings();
        long systems = universe.systemsGenerated();
        return () -> new Ring(
                radius,
                holdings,
                systems,
                generatedSystemsIn(generated, area),
                homes.byNode().values().stream()
                        .flatMap(node -> node.homes.stream())
                        .limit(Overlay.MAX_ITEMS)
                        .toList(),
                searches.stream()
                        .map(search -> new Search(search.player(), search.describe()))
                        .toList(),
                homes.unansweredAddresses());
    }

    private static IntList generatedSystemsIn(Universe.GeneratedSystems generated, Footprint area) {
        var held = new IntArrayList();
        generated.newestFirst((x, y, size, holdings) -> {
            if (held.size() < 4 * MAX_GENERATED_SYSTEMS && area.overlaps(new Footprint(x, y, size, size))) {
                held.addAll(IntList.of(x, y, size, holdings));
            }
        });
        return held;
    }

    static NodeHomes homesIn(World world, Footprint area) {
        var homes = new ArrayList<Home>();
        for (var onlinePlayer : world.players().playerCache().online()) {
            Homeworld home = onlinePlayer.player().homeworld();
            if (home == null || homes.size() == Overlay.MAX_ITEMS) {
                continue;
            }
            var system = home.system();
            if (area.overlaps(new Footprint(system.x(), system.y(), system.size(), system.size()))) {
                homes.add(new Home(onlinePlayer.avatar().name(), home.space(), system.x(), system.y(), system.size()));
            }
        }
        return new NodeHomes(homes);
    }

    private static Universe require(@Nullable Universe universe) {
        if (universe == null) {
            throw Query.declined("This world has no universe.");
        }
        return universe;
    }
}
