package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Listed;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.content.UniverseDefinition.Tiled;
import dev.teem.server.core.base.SeededRandom;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A brute-force implementation of homeworld placement on the spawn ring, with which tests compare the real one. It
 * examines every unit cell of the universe.
 */
final class ReferenceUniverse {
    /** The galaxies, sectors and orbital systems that one ring's cells belong to. */
    record RingContents(Set<String> galaxies, Set<String> sectors, Set<OrbitalSystem> systems) {}

    final List<RingContents> rings = new ArrayList<>();
    final Set<OrbitalSystem> systems = new LinkedHashSet<>();
    final Map<OrbitalSystem, Integer> holdings = new HashMap<>();
    private final UniverseDefinition definition;
    private final long seed;

    ReferenceUniverse(UniverseDefinition definition, long seed) {
        this.definition = definition;
        this.seed = seed;
        for (int x = 0; x < definition.width(); x++) {
            for (int y = 0; y < definition.height(); y++) {
                int ring = Math.max(Math.abs(x - definition.width() / 2), Math.abs(y - definition.height() / 2));
                while (rings.size() <= ring) {
                    rings.add(new RingContents(new HashSet<>(), new HashSet<>(), new HashSet<>()));
                }
                addCellToRing(new Footprint(x, y, 1, 1), rings.get(ring));
            }
        }
    }

    private void addCellToRing(Footprint cell, RingContents ring) {
        for (var galaxy : definition.galaxies()) {
            if (!galaxy.footprint().contains(cell)) {
                continue;
            }
            ring.galaxies().add(galaxy.name());
            for (var sector : sectorsOf(galaxy)) {
                if (sector.footprint().contains(cell)) {
                    String path = galaxy.name() + "/" + sector.name();
                    ring.sectors().add(path);
                    int size = sector.systemSize();
                    int x = cell.x() - (cell.x() - sector.footprint().x()) % size;
                    int y = cell.y() - (cell.y() - sector.footprint().y()) % size;
                    var system = new OrbitalSystem(path + "/" + x + "_" + y, x, y, size);
                    boolean fits = sector.footprint().contains(new Footprint(x, y, size, size));
                    if (fits && (hash(1, system) >>> 11) * 0x1.0p-53 < sector.fill()) {
                        ring.systems().add(system);
                        systems.add(system);
                    }
                }
            }
        }
    }

    private static List<Sector> sectorsOf(UniverseDefinition.Galaxy galaxy) {
        if (galaxy.layout() instanceof Listed listed) {
            return listed.sectors();
        }
        var tile = (Tiled) galaxy.layout();
        var all = galaxy.footprint();
        var sectors = new ArrayList<Sector>();
        for (int column = 0, x = 0; x < all.width(); column++, x += tile.width()) {
            for (int row = 0, y = 0; y < all.height(); row++, y += tile.height()) {
                int width = Math.min(tile.width(), all.width() - x);
                int height = Math.min(tile.height(), all.height() - y);
                var footprint = new Footprint(all.x() + x, all.y() + y, width, height);
                sectors.add(new Sector(column + "_" + row, footprint, tile.systemSize(), tile.fill()));
            }
        }
        return sectors;
    }

    private long hash(long purpose, OrbitalSystem system) {
        return SeededRandom.hash(SeededRandom.hash(seed, purpose), ((long) system.x() << 32) + system.y());
    }

    int radius() {
        var founded = BigDecimal.valueOf(
                holdings.values().stream().mapToInt(count -> count).sum());
        int growth = 0;
        while (growth < rings.size()
                && definition
                                .ring()
                                .density()
                                .multiply(BigDecimal.valueOf(4L * (growth + 1) * (growth + 1)))
                                .compareTo(founded)
                        <= 0) {
            growth++;
        }
        return Math.min(rings.size() - 1, definition.ring().initialRadius() + growth);
    }

    boolean hasRoom(OrbitalSystem system) {
        return holdings.getOrDefault(system, 0) < definition.holdingsPerSystem();
    }

    PlacementResult search(int radius) {
        var firstCrossedBy = new HashMap<OrbitalSystem, Integer>();
        int expansions = definition.ring().maxExpansions();
        for (int tried = 0; tried < rings.size(); tried++) {
            int ring = (radius + tried) % rings.size();
            int crossedBefore = firstCrossedBy.size();
            rings.get(ring).systems().forEach(system -> firstCrossedBy.putIfAbsent(system, ring));
            var free = best(rings.get(ring).systems().stream().filter(system -> !holdings.containsKey(system)));
            if (free != null) {
                return new PlacementResult(free, ring);
            }
            if (tried > 0 && firstCrossedBy.size() > crossedBefore) {
                expansions--;
            }
            if (expansions == 0 || tried == rings.size() - 1) {
                var roomiest = best(firstCrossedBy.keySet().stream().filter(this::hasRoom));
                if (roomiest != null) {
                    return new PlacementResult(roomiest, firstCrossedBy.get(roomiest));
                }
                expansions = Math.max(1, definition.ring().maxExpansions());
            }
        }
        return null;
    }

    private OrbitalSystem best(Stream<OrbitalSystem> among) {
        return among.min(Comparator.comparingInt((OrbitalSystem system) -> holdings.getOrDefault(system, 0))
                        .thenComparingLong(system -> hash(2, system))
                        .thenComparing(OrbitalSystem::id))
                .orElse(null);
    }
}
