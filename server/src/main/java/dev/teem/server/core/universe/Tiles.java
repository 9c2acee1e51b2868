package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition.Footprint;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * Iterates over the tiles of a rectangular area that overlap a query rectangle. The range is computed by division, so
 * tiles outside it cost nothing. Tiles start at the area's lowest corner, and the last row and column are cut short at
 * its edge.
 */
final class Tiles implements Iterator<Footprint> {
    private final Footprint area;
    private final int width;
    private final int height;
    private final int firstColumn;
    private final int lastColumn;
    private final int lastRow;
    private int column;
    private int row;

    Tiles(Footprint area, int width, int height, Footprint piece) {
        this.area = area;
        this.width = width;
        this.height = height;
        firstColumn = Math.max(0, piece.x() - area.x()) / width;
        lastColumn = (Math.min(area.width(), piece.x() + piece.width() - area.x()) - 1) / width;
        int endY = Math.min(area.height(), piece.y() + piece.height() - area.y());
        boolean meets = area.width() > 0 && area.height() > 0 && area.overlaps(piece);
        lastRow = meets ? (endY - 1) / height : -1;
        column = firstColumn;
        row = Math.max(0, piece.y() - area.y()) / height;
    }

    @Override
    public boolean hasNext() {
        return row <= lastRow;
    }

    @Override
    public Footprint next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int x = column * width;
        int y = row * height;
        if (++column > lastColumn) {
            column = firstColumn;
            row++;
        }
        return new Footprint(
                area.x() + x, area.y() + y, Math.min(width, area.width() - x), Math.min(height, area.height() - y));
    }
}
