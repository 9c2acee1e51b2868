package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Sector;
import java.util.ArrayList;
import java.util.List;

/**
 * Lists the sectors and orbital systems in a rectangle of the universe, for drawing the map. It includes systems that
 * have no holdings. The results depend only on the universe definition and the seed, so any thread may call it.
 */
public final class UniverseMapQuery {
    private final UniverseLayout layout;

    public UniverseMapQuery(UniverseDefinition definition, long seed) {
        layout = new UniverseLayout(definition, seed);
    }

    /** Returns the sectors that overlap {@code piece}, or an empty list if there are more than {@code most}. */
    public List<Sector> sectorsOverlapping(Footprint piece, int most) {
        var found = new ArrayList<Sector>();
        for (var galaxies = layout.galaxiesOverlapping(piece, () -> {}); galaxies.hasNext(); ) {
            for (var sectors = galaxies.next().sectorsOverlapping(piece, () -> {}); sectors.hasNext(); ) {
                if (found.size() == most) {
                    return List.of();
                }
                found.add(sectors.next());
            }
        }
        return found;
    }

    /**
     * Returns the systems of the given sectors that overlap {@code piece}, or an empty list if finding them would test
     * more than {@code mostCells} cells.
     */
    public List<Footprint> systemsOverlapping(Footprint piece, List<Sector> sectors, int mostCells) {
        var found = new ArrayList<Footprint>();
        int tested = 0;
        for (var sector : sectors) {
            for (var cells = UniverseLayout.cellsOverlapping(sector, piece); cells.hasNext(); ) {
                if (++tested > mostCells) {
                    return List.of();
                }
                var cell = cells.next();
                if (layout.hasSystem(cell, sector.fill())) {
                    found.add(cell);
                }
            }
        }
        return found;
    }
}
