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
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds standable, resident ground for players. Each question asks for what it lacks, and is asked again next tick. */
final class Landings {
    /** How long a join or a journey waits for terrain, as it may when a host is to supply it. */
    static final int PATIENCE_SECONDS = 30;

    private static final int[] SEARCH_BLOCKS = {2, 16, 64, 128};

    private record Spot(Space space, @Nullable Cell cell) {}

    private final Rulebook rulebook;
    private final Spaces spaces;

    /** So that a storm of joins searches once. */
    private final Map<Spot, Landing> thisTick = new HashMap<>();

    Landings(Rulebook rulebook, Spaces spaces) {
        this.rulebook = rulebook;
        this.spaces = spaces;
    }

    static Refusal tooSlow() {
        return Refusal.unavailable("The terrain to stand on did not arrive within " + PATIENCE_SECONDS + " s.");
    }

    void beginTick() {
        thisTick.clear();
    }

    /** Where a player left, if that place is still there; otherwise their start. */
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
        if (!space.parts().terrain().need(Size.PLAYER.cellsAt(feet))) {
            return Landing.WAITING;
        } else if (feet.y() >= 0 && space.parts().footing().fits(Size.PLAYER, feet)) {
            return new Landing.Ready(space, feet);
        }
        var near = near(space, feet.cell());
        return near instanceof Landing.Refused ? startOf(player) : near;
    }

    /** Their homeworld's start, or else the world's. */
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

    private Landing near(Space space, @Nullable Cell cell) {
        return thisTick.computeIfAbsent(new Spot(space, cell), spot -> search(space, cell));
    }

    private Landing search(Space space, @Nullable Cell wanted) {
        var terrain = space.parts().terrain();
        if (wanted == null && !terrain.need(0, 0)) {
            return Landing.WAITING;
        }
        var cell =
                wanted != null ? wanted : new Cell(0, Math.max(0, terrain.floorAtOrBelow(0, Column.HEIGHT, 0, 0)), 0);
        Position best = null;
        for (int blocks : SEARCH_BLOCKS) {
            if (!terrain.need(Boxes.around(cell, blocks + 1))) {
                return Landing.WAITING;
            }
            best = space.parts().footing().nearestStandable(Size.PLAYER, cell, blocks);
            if (best != null && best.isWithin(blocks, Position.floorOf(cell))) {
                break;
            }
        }
        if (best == null
                && rulebook.players().fly()
                && space.parts().footing().fits(Size.PLAYER, Position.floorOf(cell))) {
            best = Position.floorOf(cell);
        }
        return best != null
                ? new Landing.Ready(space, best)
                : new Landing.Refused(
                        Refusal.refused("There is no standable cell within " + SEARCH_BLOCKS[SEARCH_BLOCKS.length - 1]
                                + " blocks of " + cell + " in " + space.name() + "."));
    }
}
