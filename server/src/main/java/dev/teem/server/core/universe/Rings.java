package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The geometry of the square rings around the universe's center, on which new homeworlds are placed. A ring is
 * identified by its radius in universe units.
 */
final class Rings {
    static final int NONE = Integer.MAX_VALUE;

    private final UniverseDefinition definition;
    private final int centerX;
    private final int centerY;

    /** The ranges of consecutive rings that cross some sector, as a map from each range's first ring to its last. */
    private final NavigableMap<Integer, Integer> ringRangesWithSectors = new TreeMap<>();

    Rings(UniverseDefinition definition, List<Footprint> ground) {
        this.definition = definition;
        centerX = definition.width() / 2;
        centerY = definition.height() / 2;
        ground.stream().sorted(Comparator.comparingInt(this::innermost)).forEach(footprint -> {
            var last = ringRangesWithSectors.lastEntry();
            boolean joins = last != null && last.getValue() >= innermost(footprint);
            ringRangesWithSectors.merge(
                    joins ? ringRangesWithSectors.lastKey() : innermost(footprint), outermost(footprint), Math::max);
        });
    }

    /** Returns the radius of the spawn ring when the universe has this many holdings. */
    int radiusFor(long holdings) {
        var ring = definition.ring();
        // Rounding down before the square root does not change the result, since the square of an integer is an
        // integer.
        var growth = BigDecimal.valueOf(holdings)
                .divide(ring.density().multiply(BigDecimal.valueOf(4)), 0, RoundingMode.FLOOR)
                .toBigIntegerExact()
                .sqrt();
        var edge = BigInteger.valueOf(Math.max(centerX, centerY));
        return growth.add(BigInteger.valueOf(ring.initialRadius())).min(edge).intValueExact();
    }

    /**
     * Returns the first ring, from this one outward, that crosses a sector, or {@link #NONE}. Any amount of empty space
     * is skipped in one step.
     */
    int firstWithSectorFrom(int ring) {
        var within = ringRangesWithSectors.floorEntry(ring);
        if (within != null && within.getValue() >= ring) {
            return ring;
        }
        var next = ringRangesWithSectors.higherKey(ring);
        return next == null ? NONE : next;
    }

    /**
     * Returns the smallest ring that crosses a footprint. Every ring from there to the {@link #outermost} crosses it
     * too.
     */
    int innermost(Footprint footprint) {
        int dx = Math.max(footprint.x() - centerX, centerX - (footprint.x() + footprint.width() - 1));
        int dy = Math.max(footprint.y() - centerY, centerY - (footprint.y() + footprint.height() - 1));
        return Math.max(0, Math.max(dx, dy));
    }

    int outermost(Footprint footprint) {
        int dx = Math.max(centerX - footprint.x(), footprint.x() + footprint.width() - 1 - centerX);
        int dy = Math.max(centerY - footprint.y(), footprint.y() + footprint.height() - 1 - centerY);
        return Math.max(dx, dy);
    }

    /** Returns a ring as up to four strips, one unit thick, that do not overlap and are clipped to the universe. */
    List<Footprint> sidesOf(int ring) {
        long left = (long) centerX - ring;
        long right = (long) centerX + ring;
        long bottom = (long) centerY - ring;
        long top = (long) centerY + ring;
        var sides = new ArrayList<Footprint>(4);
        addClipped(sides, left, bottom, right, bottom);
        if (ring > 0) {
            addClipped(sides, left, top, right, top);
            addClipped(sides, left, bottom + 1, left, top - 1);
            addClipped(sides, right, bottom + 1, right, top - 1);
        }
        return sides;
    }

    private void addClipped(List<Footprint> sides, long fromX, long fromY, long toX, long toY) {
        long x = Math.max(0, fromX);
        long y = Math.max(0, fromY);
        long width = Math.min(definition.width(), toX + 1) - x;
        long height = Math.min(definition.height(), toY + 1) - y;
        if (width > 0 && height > 0) {
            sides.add(new Footprint((int) x, (int) y, (int) width, (int) height));
        }
    }
}
