package dev.teem.server.core.player;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.terrain.Chunk;
import dev.teem.server.core.terrain.Column;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;

/**
 * Warps online players out of solid blocks. A player is checked after a teleport, and whenever the terrain around them
 * is edited or comes into memory. Checks wait until the tick's commands have run, so a batch may teleport a player into
 * rock and then carve a room there.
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

    BuriedPlayers(PlayerCache playerCache, AvatarManager avatars) {
        this.playerCache = playerCache;
        this.avatars = avatars;
    }

    /** Queues a check of a player whom a host has just teleported. */
    public void onTeleported(OnlinePlayer onlinePlayer) {
        unchecked.put(onlinePlayer, Warp.Cause.TELEPORTED);
    }

    /** Queues a check of each player in a column of terrain that was edited or loaded in this tick. */
    void onTerrainChanges(SpaceChanges changes) {
        var interest = changes.space().systems().interest();
        if ((changes.chunks().isEmpty() && changes.columns().isEmpty()) || !interest.hasPlayers()) {
            return;
        }
        var columns = new LinkedHashSet<Box>();
        changes.chunks().forEach(edit -> columns.add(cellsOfColumn(edit.chunkX(), edit.chunkZ())));
        changes.columns().forEach(arrival -> columns.add(cellsOfColumn(arrival.columnX(), arrival.columnZ())));
        for (var column : columns) {
            for (var player : interest.bodiesIn(column)) {
                var onlinePlayer = playerCache.findOnline(player.id());
                if (onlinePlayer != null) {
                    unchecked.putIfAbsent(onlinePlayer, Warp.Cause.CORRECTED);
                }
            }
        }
    }

    private static Box cellsOfColumn(int columnX, int columnZ) {
        var min = new Cell(columnX * Chunk.SIDE, 0, columnZ * Chunk.SIDE);
        return new Box(min, min.plus(Chunk.SIDE - 1, Column.HEIGHT - 1, Chunk.SIDE - 1));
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
        }
    }

    /** Terrain that is not in memory reads as air. The player is checked again when it arrives. */
    private void warpIfBuried(OnlinePlayer onlinePlayer, Warp.Cause cause) {
        var collision = onlinePlayer.space.systems().collision();
        var feet = onlinePlayer.feet();
        if (!collision.fits(INNER_BODY, feet.plus(0, TOLERANCE_UNITS, 0))) {
            var free = collision.nearestFreePosition(BodySize.PLAYER, feet);
            onlinePlayer.movementValidator.resetTo(free);
            avatars.warp(onlinePlayer, onlinePlayer.space, free, cause);
        }
    }
}
