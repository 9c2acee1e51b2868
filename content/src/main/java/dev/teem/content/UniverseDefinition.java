package dev.teem.content;

import java.math.BigDecimal;
import java.util.List;

/**
 * The definition of the universe, the 2D map on which players' homeworlds are placed. It has galaxies, which are
 * divided into sectors, which hold orbital systems, all on one grid of universe units.
 *
 * <p>Every footprint is absolute, not relative to its parent. It lies within the parent and overlaps no sibling.
 * Galaxies and listed sectors are sorted by name.
 *
 * @param holdingsPerSystem the most holdings (players' settlements) in one orbital system
 * @param starterProtectionTicks how long a new player's homeworld is closed to others
 */
public record UniverseDefinition(
        int width, int height, Ring ring, int holdingsPerSystem, int starterProtectionTicks, List<Galaxy> galaxies) {

    public UniverseDefinition {
        galaxies = List.copyOf(galaxies);
    }

    /**
     * The settings of the spawn ring, the square ring around the universe's center on which new homeworlds are placed.
     * It grows with the number of holdings (players' settlements).
     *
     * @param initialRadius the radius before any holding, in universe units
     * @param density the radius grows by the square root of {@code holdings / (4 * density)}. It is kept as the
     *     decimal that was written, so that the radius can be found in exact arithmetic.
     * @param maxExpansions how many more rings a search tries before it lets players share a system
     */
    public record Ring(int initialRadius, BigDecimal density, int maxExpansions) {
        public Ring {
            density = density.stripTrailingZeros();
        }
    }

    /** A rectangle in universe units, with its lowest corner at ({@code x}, {@code y}). */
    public record Footprint(int x, int y, int width, int height) {
        public boolean overlaps(Footprint other) {
            return x < other.x + other.width
                    && other.x < x + width
                    && y < other.y + other.height
                    && other.y < y + height;
        }

        public boolean contains(Footprint other) {
            return other.x >= x
                    && other.y >= y
                    && other.x + other.width <= x + width
                    && other.y + other.height <= y + height;
        }
    }

    public record Galaxy(String name, Footprint footprint, Layout layout) {}

    /** How a galaxy is cut into sectors. */
    public sealed interface Layout {}

    /**
     * Tiles a galaxy with equal sectors from its lowest corner. There may be millions. The last row and column are cut
     * short.
     *
     * @param systemSize the side of the squares into which each sector is divided, in universe units
     * @param fill the fraction of those squares that hold an orbital system
     */
    public record Tiled(int width, int height, int systemSize, double fill) implements Layout {}

    public record Listed(List<Sector> sectors) implements Layout {
        public Listed {
            sectors = List.copyOf(sectors);
        }
    }

    /**
     * A named part of a galaxy, divided into squares of {@code systemSize} a side. {@code fill} is the fraction of the
     * whole squares that hold an orbital system.
     */
    public record Sector(String name, Footprint footprint, int systemSize, double fill) {}

    /**
     * Returns a hash that identifies where the orbital systems are and what they are called, for a given seed. The
     * spawn ring, the holdings per system and the starter protection are left out. The hash is saved with a world, so
     * what goes into it must never change.
     */
    public String fingerprint() {
        var print = new Fingerprint().add(width).add(height);
        for (Galaxy galaxy : galaxies) {
            add(print.add("galaxy").add(galaxy.name()), galaxy.footprint());
            if (galaxy.layout() instanceof Tiled tile) {
                print.add("tile").add(tile.width()).add(tile.height());
                print.add(tile.systemSize()).add(Double.doubleToLongBits(tile.fill()));
            } else if (galaxy.layout() instanceof Listed listed) {
                for (Sector sector : listed.sectors()) {
                    add(print.add("sector").add(sector.name()), sector.footprint());
                    print.add(sector.systemSize()).add(Double.doubleToLongBits(sector.fill()));
                }
            }
        }
        return print.finish();
    }

    private static void add(Fingerprint print, Footprint footprint) {
        print.add(footprint.x()).add(footprint.y()).add(footprint.width()).add(footprint.height());
    }
}
