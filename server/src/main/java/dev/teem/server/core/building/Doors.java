package dev.teem.server.core.building;

import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/** Finds where a creature steps out. Every question asks for the terrain that it needs. */
public final class Doors {
    private static final int[][] SIDES = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    private static final int[] STEPS = {0, 1, -1};
    private static final int ESCAPE_BLOCKS = 8;

    private final Terrain terrain;
    private final Footing footing;

    public Doors(Terrain terrain, Footing footing) {
        this.terrain = terrain;
        this.footing = footing;
    }

    /** Asks for the terrain under a body, and says whether it is resident. */
    boolean prepare(Size size, Position at) {
        return terrain.need(size.cellsAt(at));
    }

    /** Whether the door is known to be too small or blocked. */
    boolean refuses(Building building, Size size) {
        return prepare(size, building.door()) && !footing.fits(size, building.door());
    }

    /** Where a body can step out of a source now, or null. */
    @Nullable
    Position exitOf(Source source, Size size, long tick) {
        var place = source.place(tick);
        if (source instanceof Carrier carrier) {
            return carrier.creature.isAbroad() ? beside(carrier.creature.size(), place, size) : null;
        }
        return prepare(size, place) && footing.fits(size, place) ? place : null;
    }

    private @Nullable Position beside(Size carrier, Position at, Size size) {
        int apart = carrier.halfWidth() + size.halfWidth();
        if (!terrain.need(Boxes.around(at.cell(), (apart + size.halfWidth()) / Position.BLOCK + 1))) {
            return null;
        }
        for (int step : STEPS) {
            for (int[] side : SIDES) {
                int y = (at.cellY() + step) * Position.BLOCK;
                var spot = new Position(at.x() + side[0] * apart, y, at.z() + side[1] * apart);
                if (footing.canStand(size, spot)) {
                    return spot;
                }
            }
        }
        return footing.fits(size, at) ? at : null;
    }

    /** Where a body goes when its source is gone; null only while the terrain loads. */
    @Nullable
    Position escapeFrom(Position place, Size size) {
        var around = Boxes.around(place.cell(), ESCAPE_BLOCKS);
        if (!terrain.need(around) && terrain.awaitsLoad(around)) {
            return null;
        }
        var standable = footing.fits(size, place) ? place : footing.nearestStandable(size, place.cell(), ESCAPE_BLOCKS);
        return standable == null ? place : standable;
    }
}
