package dev.teem.server.core.building;

import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.terrain.Terrain;
import org.jspecify.annotations.Nullable;

/**
 * Finds the position at which a creature comes out of a building or a carrier. Every query requests the terrain that it
 * needs.
 */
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

    /** Requests the terrain under a body, and returns whether it is resident. */
    boolean prepare(Size size, Position at) {
        return terrain.need(size.cellsAt(at));
    }

    /**
     * Returns whether the door is known to be blocked or too small for the body. Returns false while its terrain is not
     * resident.
     */
    boolean refuses(Building building, Size size) {
        return prepare(size, building.door()) && !footing.fits(size, building.door());
    }

    /** Returns where a body can leave a container now, or null. */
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

    /** Returns where to put a body whose container no longer exists. Returns null only while the terrain is loading. */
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
