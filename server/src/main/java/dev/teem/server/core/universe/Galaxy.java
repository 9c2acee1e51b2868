package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Listed;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.content.UniverseDefinition.Tiled;
import java.util.Iterator;
import java.util.List;

/**
 * One galaxy of the universe map, with a look-up of its sectors by area. The content either lists the sectors or
 * defines them as a regular tiling. Tiled sectors are computed on demand and never stored.
 */
final class Galaxy {
    private final UniverseDefinition.Galaxy definition;
    private final List<Sector> listedSectors;
    private final FootprintIndex<Sector> index;

    Galaxy(UniverseDefinition.Galaxy definition) {
        this.definition = definition;
        this.listedSectors = definition.layout() instanceof Listed layout ? layout.sectors() : List.of();
        this.index = new FootprintIndex<>(listedSectors, Sector::footprint);
    }

    String name() {
        return definition.name();
    }

    Footprint footprint() {
        return definition.footprint();
    }

    /** Returns rectangles that together cover all of this galaxy's sectors. */
    List<Footprint> sectorBounds() {
        return definition.layout() instanceof Tiled
                ? List.of(footprint())
                : listedSectors.stream().map(Sector::footprint).toList();
    }

    Iterator<Sector> sectorsOverlapping(Footprint piece, Runnable onTest) {
        if (!(definition.layout() instanceof Tiled tiled)) {
            return index.overlapping(piece, onTest);
        }
        var tiles = new Tiles(footprint(), tiled.width(), tiled.height(), piece);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return tiles.hasNext();
            }

            @Override
            public Sector next() {
                onTest.run();
                var tile = tiles.next();
                int column = (tile.x() - footprint().x()) / tiled.width();
                int row = (tile.y() - footprint().y()) / tiled.height();
                return new Sector(column + "_" + row, tile, tiled.systemSize(), tiled.fill());
            }
        };
    }

    String pathOf(Sector sector) {
        return name() + "/" + sector.name();
    }
}
