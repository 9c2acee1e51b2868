package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.server.core.base.SeededRandom;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Computes where the orbital systems (star systems in which players settle) are, what their ids are and how they rank.
 * The universe is a flat grid, on which each system covers a square. The results follow from the universe definition
 * and the seed alone. Saved worlds depend on every result, so none may ever change.
 */
final class UniverseLayout {
    private static final long PRESENCE_SALT = 1;
    private static final long RANK_SALT = 2;
    private static final Pattern ID_SUFFIX = Pattern.compile("(\\d{1,10})_(\\d{1,10})");

    private final Footprint bounds;
    private final List<Galaxy> galaxies;
    private final FootprintIndex<Galaxy> index;
    private final long presenceSeed;
    private final long rankSeed;

    UniverseLayout(UniverseDefinition definition, long seed) {
        bounds = new Footprint(0, 0, definition.width(), definition.height());
        galaxies = definition.galaxies().stream().map(Galaxy::new).toList();
        index = new FootprintIndex<>(galaxies, Galaxy::footprint);
        presenceSeed = SeededRandom.hash(seed, PRESENCE_SALT);
        rankSeed = SeededRandom.hash(seed, RANK_SALT);
    }

    /** Returns rectangles that together cover all sectors. */
    List<Footprint> sectorBounds() {
        return galaxies.stream()
                .flatMap(galaxy -> galaxy.sectorBounds().stream())
                .toList();
    }

    Iterator<Galaxy> galaxiesOverlapping(Footprint piece, Runnable onTest) {
        return index.overlapping(piece, onTest);
    }

    /**
     * Returns the cells of a sector's system grid that overlap {@code piece}. Each cell can hold one system. Cells that
     * the sector's edge would cut short are left out.
     */
    static Iterator<Footprint> cellsOverlapping(Sector sector, Footprint piece) {
        var all = sector.footprint();
        int size = sector.systemSize();
        var whole = new Footprint(all.x(), all.y(), all.width() / size * size, all.height() / size * size);
        return new Tiles(whole, size, size, piece);
    }

    boolean hasSystem(Footprint cell, double fill) {
        return (SeededRandom.hash(presenceSeed, SystemKey.of(cell.x(), cell.y())) >>> 11) * 0x1.0p-53 < fill;
    }

    /**
     * Returns the seeded hash of a system's {@code SystemKey}, which decides between systems with equally many
     * holdings. The hash is one to one, so two systems never tie.
     */
    long rankOf(long corner) {
        return SeededRandom.hash(rankSeed, corner);
    }

    /** Returns the system that covers a point, in universe units, or null. */
    @Nullable
    OrbitalSystem systemAt(int x, int y) {
        var point = new Footprint(x, y, 1, 1);
        var galaxy = first(galaxiesOverlapping(point, UniverseLayout::countNothing));
        var sector = galaxy == null ? null : first(galaxy.sectorsOverlapping(point, UniverseLayout::countNothing));
        var cell = sector == null ? null : first(cellsOverlapping(sector, point));
        if (galaxy == null || sector == null || cell == null || !hasSystem(cell, sector.fill())) {
            return null;
        }
        String id = galaxy.pathOf(sector) + "/" + cell.x() + "_" + cell.y();
        return new OrbitalSystem(id, cell.x(), cell.y(), cell.width());
    }

    /** Returns the system with exactly this id, or null. */
    @Nullable
    OrbitalSystem find(String id) {
        var corner = ID_SUFFIX.matcher(id).region(id.lastIndexOf('/') + 1, id.length());
        if (!corner.matches()) {
            return null;
        }
        long x = Long.parseLong(corner.group(1));
        long y = Long.parseLong(corner.group(2));
        var system = x < bounds.width() && y < bounds.height() ? systemAt((int) x, (int) y) : null;
        return system != null && system.id().equals(id) ? system : null;
    }

    /** Used for direct look-ups, which are not part of a placement search and are not charged to its budget. */
    private static void countNothing() {}

    private static <T> @Nullable T first(Iterator<T> things) {
        return things.hasNext() ? things.next() : null;
    }
}
