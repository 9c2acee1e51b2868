package dev.teem.content;

import java.math.BigDecimal;
import java.util.List;

/**
 * Galaxies of sectors of systems, in one grid of universe units. Every footprint here is absolute, not relative to its
 * parent; it lies within the parent and overlaps no sibling. Galaxies and listed sectors are sorted by name.
 */
public record UniverseDefinition(
        int width, int height, Ring ring, int holdingsPerSystem, int starterProtectionTicks, List<Galaxy> galaxies) {

    public UniverseDefinition {
        galaxies = List.copyOf(galaxies);
    }

    /** The density is a decimal, just as it was written, so that the radius can be found in exact arithmetic. */
    public record Ring(int initialRadius, BigDecimal density, int maxExpansions) {
        public Ring {
            density = density.stripTrailingZeros();
        }
    }

    /** A rectangle of unit cells, from its lowest corner. */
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

    /** Equal sectors from the galaxy's lowest corner, perhaps millions; the last row and column are cut short. */
    public record Tiled(int width, int height, int systemSize, double fill) implements Layout {}

    public record Listed(List<Sector> sectors) implements Layout {
        public Listed {
            sectors = List.copyOf(sectors);
        }
    }

    /** {@code fill} is the share of its whole cells of {@code systemSize} a side that hold a system. */
    public record Sector(String name, Footprint footprint, int systemSize, double fill) {}

    /**
     * Stands for where the systems are and what they are called, given a seed. The ring, the holdings per system and
     * the protection are left out. It is saved with a world, so what goes into it must never change.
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
