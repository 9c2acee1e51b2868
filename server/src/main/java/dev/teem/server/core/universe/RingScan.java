package dev.teem.server.core.universe;

import static java.util.Objects.requireNonNull;

import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Sector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates the orbital systems that one square ring of the universe crosses. The scan can pause at any cell when the
 * tick's budget runs out, and resume in a later tick. For each side of the ring it visits the galaxies that the side
 * overlaps, then their overlapping sectors, then those sectors' system cells.
 */
final class RingScan {
    /** Receives each system that the ring crosses, exactly once. */
    interface CandidateListener {
        void onCandidate(Footprint system);
    }

    private static final class TouchCounter {
        private final List<String> names = new ArrayList<>();
        private long count;

        void add(Supplier<String> name) {
            if (count++ < RingReport.NAMES_KEPT) {
                names.add(name.get());
            }
        }

        RingReport.Touched report() {
            return new RingReport.Touched(count, names);
        }
    }

    private final int ring;
    private final List<Footprint> sides;
    private final UniverseLayout layout;
    private final SearchCostMeter costMeter;
    private final TouchCounter galaxiesTouched = new TouchCounter();
    private final TouchCounter sectorsTouched = new TouchCounter();
    private long candidates;

    // The scan's position at each level: side, galaxy, sector and cell.
    private int side = -1;
    private Iterator<Galaxy> galaxies = Collections.emptyIterator();
    private @Nullable Galaxy galaxy;
    private Iterator<Sector> sectors = Collections.emptyIterator();
    private double fill;
    private Iterator<Footprint> cells = Collections.emptyIterator();

    RingScan(int ring, Rings rings, UniverseLayout layout, SearchCostMeter costMeter) {
        this.ring = ring;
        this.sides = rings.sidesOf(ring);
        this.layout = layout;
        this.costMeter = costMeter;
    }

    /** Continues the scan while the budget lasts. Returns true once the whole ring has been scanned. */
    boolean advance(CandidateListener listener) {
        while (costMeter.hasLeft()) {
            if (cells.hasNext()) {
                test(cells.next(), listener);
            } else if (sectors.hasNext()) {
                enter(sectors.next());
            } else if (galaxies.hasNext()) {
                enter(galaxies.next());
            } else if (side + 1 < sides.size()) {
                galaxies = layout.galaxiesOverlapping(sides.get(++side), costMeter::chargeFootprintTest);
            } else {
                return true;
            }
        }
        return false;
    }

    RingReport report() {
        return new RingReport(ring, galaxiesTouched.report(), sectorsTouched.report(), candidates);
    }

    private void enter(Galaxy next) {
        galaxy = next;
        sectors = next.sectorsOverlapping(sides.get(side), costMeter::chargeFootprintTest);
        if (isFirstOverlap(next.footprint())) {
            galaxiesTouched.add(next::name);
        }
    }

    private void enter(Sector sector) {
        fill = sector.fill();
        if (fill > 0) {
            cells = UniverseLayout.cellsOverlapping(sector, sides.get(side));
        }
        if (isFirstOverlap(sector.footprint())) {
            sectorsTouched.add(() -> requireNonNull(galaxy).pathOf(sector));
        }
    }

    private void test(Footprint cell, CandidateListener listener) {
        costMeter.chargeCellTest();
        if (layout.hasSystem(cell, fill) && isFirstOverlap(cell)) {
            candidates++;
            listener.onCandidate(cell);
        }
    }

    /**
     * Returns whether no earlier side of the ring overlaps a footprint. A footprint may overlap several sides, and is
     * counted only on the first.
     */
    private boolean isFirstOverlap(Footprint footprint) {
        for (int earlier = 0; earlier < side; earlier++) {
            if (sides.get(earlier).overlaps(footprint)) {
                return false;
            }
        }
        return true;
    }
}
