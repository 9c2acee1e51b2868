package dev.teem.server.core.player;

import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Space;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a position in a space where a joining, traveling or reviving player can stand. Each method
 * requests any terrain that it lacks and returns {@link Landing#WAITING}. The caller then calls it again on
 * the next tick.
 */
final class LandingFinder {
    /**
     * How long a join, a travel or a revival waits for terrain. The wait can be long when a host has to supply the
     * terrain.
     */
    static final int TERRAIN_TIMEOUT_SECONDS = 30;

    private final ContentHolder contentHolder;
    private final LandingSearches searches;

    LandingFinder(ContentHolder contentHolder, LandingSearches searches) {
        this.contentHolder = contentHolder;
        this.searches = searches;
    }

    static Refusal timeoutRefusal() {
        return Refusal.unavailable("The space or the terrain to stand on did not arrive within "
                + TERRAIN_TIMEOUT_SECONDS + " s. A host has not supplied it, or the server's memory for it is full.");
    }

    /** Returns the place where a player logged out of a space, or the nearest place to stand if it is now blocked. */
    Landing findRejoinLanding(Space space, Player player) {
        var feet = player.snapshot.path().end();
        var collision = space.systems().collision();
        var flies = Objects.requireNonNullElse(
                player.snapshot.overrides().fly(), contentHolder.players().fly());
        var body = BuriedPlayers.bodyOf(BodySize.PLAYER, flies);
        if (!space.systems().terrainQueries().loader().requestLoadForPlayer(BodySize.PLAYER.cellsAt(feet))) {
            return Landing.WAITING;
        } else if (collision.isDisplaced(body, feet)) {
            return new Landing.Ready(space, collision.relocate(body, feet));
        } else if (feet.y() >= collision.bottomY() && collision.fits(BodySize.PLAYER, feet)) {
            return new Landing.Ready(space, feet);
        }
        return findNear(space, feet.cell());
    }

    /** Returns a position itself, or the nearest place to stand if it is blocked. */
    Landing findAtOrNear(Space space, Position feet) {
        var terrain = space.systems().terrainQueries();
        if (!terrain.loader().requestLoadForPlayer(BodySize.PLAYER.cellsAt(feet))) {
            return Landing.WAITING;
        }
        return terrain.collision().canStand(BodySize.PLAYER, feet)
                ? new Landing.Ready(space, terrain.collision().alignToFloor(feet))
                : findNear(space, feet.cell());
    }

    Landing findStart(Space space) {
        return findNear(space, space.definition().start());
    }

    /**
     * Finds the place to stand that is nearest to a cell. If the cell is null, the search starts from the ground at the
     * origin.
     */
    Landing findNear(Space space, @Nullable Cell wanted) {
        var terrain = space.systems().terrainQueries().loader();
        var collision = space.systems().collision();
        if (wanted == null && !terrain.requestLoadForPlayer(Boxes.around(new Cell(0, 0, 0), 0))) {
            return Landing.WAITING;
        }
        var cell = wanted != null ? wanted : highestFloorAtOrigin(space);
        var search = searches.searchAround(space, cell);
        if (!search.isDone()) {
            return Landing.WAITING;
        }
        var found = search.result();
        if (found == null && !contentHolder.players().fly()) {
            return noGround(space, cell);
        }
        var feet = found != null ? found : Position.floorOf(cell);
        if (!terrain.requestLoadForPlayer(BodySize.PLAYER.cellsAt(feet))) {
            return Landing.WAITING;
        } else if (found != null && !collision.canStand(BodySize.PLAYER, found)) {
            searches.invalidate(space, cell);
            return Landing.WAITING;
        }
        return collision.fits(BodySize.PLAYER, feet) ? new Landing.Ready(space, feet) : noGround(space, cell);
    }

    private static Cell highestFloorAtOrigin(Space space) {
        var floors = space.systems().terrainQueries().spawnLocator().floorsAt(0, 0);
        return floors.isEmpty() ? new Cell(0, 0, 0) : floors.get(0).cell();
    }

    private static Landing noGround(Space space, Cell cell) {
        return new Landing.Refused(Refusal.refused("There is no standable cell within " + LandingSearch.MAX_BLOCKS
                + " blocks of " + cell + " in " + space.name() + "."));
    }
}
