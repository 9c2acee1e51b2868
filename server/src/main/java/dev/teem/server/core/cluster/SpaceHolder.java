package dev.teem.server.core.cluster;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.ownership.UnitHolder;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Connects a node's spaces to {@link Ownership}. It sees to it that every named space runs on some node, and moves a
 * space that is in use to another node when this node drains or the other node demands it. A moved space keeps what a
 * restart would keep.
 */
final class SpaceHolder implements UnitHolder {
    /**
     * How many spaces and players, counted together, start to move in one tick. A space is away only from its own turn,
     * so this keeps the nodes that take them from falling behind.
     */
    private static final int MOVES_PER_TICK = 32;

    private final WorldServices services;
    private final Ownership ownership;
    private final Spaces spaces;
    private final Players players;

    /** The spaces that the last tick was told to give up, each with its next owner. */
    private final Map<String, Long> leaving = new LinkedHashMap<>();

    /** The spaces that move at the end of this tick, each with its next owner. */
    private final Map<Space, Long> moving = new LinkedHashMap<>();

    SpaceHolder(WorldServices services, Spaces spaces, Players players) {
        this.services = services;
        this.ownership = services.node().ownership();
        this.spaces = spaces;
        this.players = players;
    }

    @Override
    public Hold holdOn(Unit unit) {
        var space = spaces.find(unit.name());
        if (space == null) {
            return Hold.NONE;
        }
        return spaces.isAtRest(space) ? Hold.CACHED : Hold.PINNED;
    }

    @Override
    public void forget(Unit unit) {
        spaces.forget(unit.name());
    }

    @Override
    public void unpin(Unit unit, long nextOwner) {
        leaving.put(unit.name(), nextOwner);
    }

    @Override
    public void onAcquired(Unit unit) {
        if (services.contentHolder().content().isNamedSpace(unit.name())) {
            spaces.requestLoad(unit.name());
        }
    }

    void beginTick() {
        int movesLeft = MOVES_PER_TICK;
        for (var entry : leaving.entrySet()) {
            var space = spaces.find(entry.getKey());
            if (space != null && movesLeft > 0) {
                movesLeft -= 1 + playersIn(space).size();
                players.close(space);
                moving.put(space, entry.getValue());
            }
        }
        leaving.clear();
    }

    /** Moves the spaces whose turn has come. They have run this tick, so none of their players' requests is lost. */
    void moveSpaces() {
        moving.forEach((space, nextOwner) -> {
            if (space.isLoaded()) {
                move(space, nextOwner);
            }
        });
        moving.clear();
    }

    void keepNamedSpacesPlaced() {
        services.contentHolder().content().namedSpaces().forEach(name -> ownership.keepPlaced(Unit.space(name)));
    }

    private List<OnlinePlayer> playersIn(Space space) {
        return space.systems().interest().players().stream()
                .map(subscriber -> requireNonNull(players.playerCache().findOnline(subscriber.id())))
                .toList();
    }

    /** The space, its last changes and its players are all in this tick's checkpoint. */
    private void move(Space space, long nextOwner) {
        players.onSpaceChanges(space.flush());
        playersIn(space).forEach(occupant -> players.followSpace(occupant, nextOwner));
        players.onSpaceChanges(space.flush());
        spaces.forget(space.name());
        ownership.release(Unit.space(space.name()), nextOwner);
    }
}
