package dev.teem.server.core.player;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.Rulebook;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.LoadPriority;
import org.jspecify.annotations.Nullable;

/**
 * Finds a position where a joining, traveling or reviving player can stand, on terrain that is in memory. Each method
 * requests any space or terrain that it lacks and returns {@link Landing#WAITING}. The caller then calls it again on
 * the next tick.
 */
final class Landings {
    /**
     * How long a join, a travel or a revival waits for terrain. The wait can be long when a host has to supply the
     * terrain.
     */
    static final int PATIENCE_SECONDS = 30;

    private final Rulebook rulebook;
    private final Spaces spaces;
    private final LandingSearches searches;

    Landings(Rulebook rulebook, Spaces spaces, LandingSearches searches) {
        this.rulebook = rulebook;
        this.spaces = spaces;
        this.searches = searches;
    }

    static Refusal tooSlow() {
        return Refusal.unavailable("The space or the terrain to stand on did not arrive within " + PATIENCE_SECONDS
                + " s. A host has not supplied it, or the server's memory for it is full.");
    }

    /**
     * Returns the place where a player logged out, or the nearest place to stand if it is now blocked. Falls back to
     * the player's start if they are new or dead, or if that place is gone.
     */
    Landing whereLeft(Player player) {
        if (player.spaceName.isEmpty() || player.likeness.health() == 0) {
            return startOf(player);
        } else if (!spaces.need(player.spaceName)) {
            return Landing.WAITING;
        }
        var space = spaces.find(player.spaceName);
        if (space == null || space.id() != player.spaceId) {
            return startOf(player);
        }
        var feet = player.likeness.path().end();
        if (!space.parts().terrain().need(Size.PLAYER.cellsAt(feet), LoadPriority.PLAYER)) {
            return Landing.WAITING;
        } else if (feet.y() >= 0 && space.parts().footing().fits(Size.PLAYER, feet)) {
            return new Landing.Ready(space, feet);
        }
        var near = near(space, feet.cell());
        return near instanceof Landing.Refused ? startOf(player) : near;
    }

    /** Returns the start of the player's homeworld, or the world's start if they have no homeworld. */
    Landing startOf(Player player) {
        var start = rulebook.content().world().start();
        String name = player.homeworld != null ? player.homeworld.space() : start == null ? "" : start.space();
        if (!spaces.need(name)) {
            return Landing.WAITING;
        }
        var space = spaces.find(name);
        if (space == null) {
            return new Landing.Refused(spaces.notFound(name));
        }
        return player.homeworld == null && start != null && start.at() != null
                ? near(space, start.at())
                : startOf(space);
    }

    Landing startOf(Space space) {
        return near(space, space.definition().start());
    }

    /**
     * Finds the place to stand that is nearest to a cell. If the cell is null, the search starts from the ground at the
     * origin.
     */
    private Landing near(Space space, @Nullable Cell wanted) {
        var terrain = space.parts().terrain();
        var footing = space.parts().footing();
        if (wanted == null && !terrain.need(Boxes.around(new Cell(0, 0, 0), 0), LoadPriority.PLAYER)) {
            return Landing.WAITING;
        }
        var cell =
                wanted != null ? wanted : new Cell(0, Math.max(0, terrain.floorAtOrBelow(0, Column.HEIGHT, 0, 0)), 0);
        var search = searches.around(space, cell);
        if (!search.isDone()) {
            return Landing.WAITING;
        }
        var found = search.result();
        if (found == null && !rulebook.players().fly()) {
            return noGround(space, cell);
        }
        var feet = found != null ? found : Position.floorOf(cell);
        if (!terrain.need(Size.PLAYER.cellsAt(feet), LoadPriority.PLAYER)) {
            return Landing.WAITING;
        } else if (found != null && !footing.canStand(Size.PLAYER, found)) {
            searches.forget(space, cell);
            return Landing.WAITING;
        }
        return footing.fits(Size.PLAYER, feet) ? new Landing.Ready(space, feet) : noGround(space, cell);
    }

    private static Landing noGround(Space space, Cell cell) {
        return new Landing.Refused(Refusal.refused("There is no standable cell within " + LandingSearch.MAX_BLOCKS
                + " blocks of " + cell + " in " + space.name() + "."));
    }
}
