package dev.teem.server.core.player;

import dev.teem.content.Box;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.terrain.Column;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Warps online players out of solid blocks. A player is checked after a teleport, and whenever the terrain around them
 * is edited or comes into memory. Checks wait until the tick's commands have run, so a batch may teleport a player into
 * rock and then carve a room there. After a new export of a level, a player who is off the floor is moved too.
 */
public final class BuriedPlayers {
    /** The checks of one tick stop after this many terrain reads. The remaining players wait for the next tick. */
    private static final int MAX_READS_PER_TICK = 1 << 17;

    /** A client's rounding lets its body sink slightly into a block. This much, in 1/256 of a block, is not burial. */
    private static final int TOLERANCE_UNITS = 8;

    private static final BodySize INNER_BODY =
            new BodySize(BodySize.PLAYER.halfWidth() - TOLERANCE_UNITS, BodySize.PLAYER.height() - 2 * TOLERANCE_UNITS);

    private final PlayerCache playerCache;
    private final AvatarManager avatars;

    /** The players to check, each with the cause that their client is told if they are warped. */
    private final Map<OnlinePlayer, Warp.Cause> unchecked = new LinkedHashMap<>();

    /** The players among {@link #unchecked} whose level has been replaced under them. */
    private final Set<OnlinePlayer> mayBeDisplaced = new HashSet<>();

    BuriedPlayers(PlayerCache playerCache, AvatarManager avatars) {
        this.playerCache = playerCache;
        this.avatars = avatars;
    }

    /** Queues a check of a player whom a host has just teleported. */
    public void onTeleported(OnlinePlayer onlinePlayer) {
        unchecked.put(onlinePlayer, Warp.Cause.TELEPORTED);
        mayBeDisplaced.remove(onlinePlayer);
    }

    /** Queues a check of each player in a space that has a new export of its level. */
    public void onLevelReplaced(Space space) {
        for (var player : space.systems().interest().players()) {
            var onlinePlayer = playerCache.findOnline(player.id());
            if (onlinePlayer != null) {
                unchecked.putIfAbsent(onlinePlayer, Warp.Cause.CORRECTED);
                mayBeDisplaced.add(onlinePlayer);
            }
        }
    }

    static Body bodyOf(BodySize size, boolean flies) {
        return new Body(size, flies ? MoveMode.FLY : MoveMode.WALK);
    }

    /** Queues a check of each player in a column of terrain that was edited or loaded in this tick. */
    void onTerrainChanges(SpaceChanges changes) {
        var interest = changes.space().systems().interest();
        if ((changes.chunks().isEmpty() && changes.columns().isEmpty()) || !interest.hasPlayers()) {
            return;
        }
        var columns = new LinkedHashSet<Box>();
        changes.chunks().forEach(edit -> columns.add(Column.cellsOf(edit.chunkX(), edit.chunkZ())));
        changes.columns().forEach(arrival -> columns.add(Column.cellsOf(arrival.columnX(), arrival.columnZ())));
        for (var column : columns) {
            for (var player : interest.bodiesIn(column)) {
                var onlinePlayer = playerCache.findOnline(player.id());
                if (onlinePlayer != null) {
                    unchecked.putIfAbsent(onlinePlayer, Warp.Cause.CORRECTED);
                }
            }
        }
    }

    /** Runs the queued checks, oldest first, as far as this tick's work goes. */
    void warpClear() {
        long reads = 0;
        for (var checks = unchecked.entrySet().iterator(); checks.hasNext() && reads < MAX_READS_PER_TICK; ) {
            var check = checks.next();
            var onlinePlayer = check.getKey();
            if (!onlinePlayer.hasLeft()) {
                var work = onlinePlayer.space.systems().terrainQueries().work();
                long readsBefore = work.reads();
                warpIfBuried(onlinePlayer, check.getValue());
                reads += work.reads() - readsBefore;
            }
            checks.remove();
            mayBeDisplaced.remove(onlinePlayer);
        }
    }

    /** Terrain that is not in memory reads as air. The player is checked again when it arrives. */
    private void warpIfBuried(OnlinePlayer onlinePlayer, Warp.Cause cause) {
        var collision = onlinePlayer.space.systems().collision();
        var feet = onlinePlayer.feet();
        var body = bodyOf(BodySize.PLAYER, onlinePlayer.avatar.stats().fly());
        // A player who has fallen off the world is left to fall, whatever is above them.
        var inner = bodyOf(INNER_BODY, body.flies() || feet.y() < collision.bottomY());
        if (mayBeDisplaced.contains(onlinePlayer) && collision.isDisplaced(body, feet)) {
            warp(onlinePlayer, collision.relocate(body, feet), cause);
        } else if (collision.isBuried(inner, feet.plus(0, TOLERANCE_UNITS, 0))) {
            warp(onlinePlayer, collision.nearestFreePosition(BodySize.PLAYER, feet), cause);
        }
    }

    private void warp(OnlinePlayer onlinePlayer, Position feet, Warp.Cause cause) {
        onlinePlayer.movementValidator.resetTo(feet);
        avatars.warp(onlinePlayer, onlinePlayer.space, feet, cause);
    }
}
