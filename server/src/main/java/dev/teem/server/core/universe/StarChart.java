package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Sector;
import java.util.ArrayList;
import java.util.List;

/** Where sectors and systems lie, generated or not. It follows from a definition and a seed, so any thread may ask. */
public final class StarChart {
    private final Atlas atlas;

    public StarChart(UniverseDefinition definition, long seed) {
        atlas = new Atlas(definition, seed);
    }

    /** The sectors that meet a piece; none if they are more than {@code most}. */
    public List<Sector> sectorsMeeting(Footprint piece, int most) {
        var found = new ArrayList<Sector>();
        for (var galaxies = atlas.galaxiesMeeting(piece, () -> {}); galaxies.hasNext(); ) {
            for (var sectors = galaxies.next().sectorsMeeting(piece, () -> {}); sectors.hasNext(); ) {
                if (found.size() == most) {
                    return List.of();
                }
                found.add(sectors.next());
            }
        }
        return found;
    }

    /** The systems of some sectors that meet a piece; none if that means testing more than {@code mostCells}. */
    public List<Footprint> systemsMeeting(Footprint piece, List<Sector> sectors, int mostCells) {
        var found = new ArrayList<Footprint>();
        int tested = 0;
        for (var sector : sectors) {
            for (var cells = Atlas.cellsMeeting(sector, piece); cells.hasNext(); ) {
                if (++tested > mostCells) {
                    return List.of();
                }
                var cell = cells.next();
                if (atlas.holdsSystem(cell, sector.fill())) {
                    found.add(cell);
                }
            }
        }
        return found;
    }
}
