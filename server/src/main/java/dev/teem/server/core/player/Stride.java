package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.terrain.Terrain;

/**
 * Validates the moves that one player's client reports. A player may not move too fast, pass through blocks or hover in
 * the air.
 */
final class Stride {
    private static final double HANG_SECONDS = 2;

    /** The tolerance for a client that rounds its position to whole units. */
    private static final double SLACK_BLOCKS = 2.0 / Position.BLOCK;

    /**
     * A move up to this long may go around a corner, because the client's own collision may have slid it there between
     * two views.
     */
    private static final double CORNER_BLOCKS = 1.5;

    /** Sinking more slowly than this, in blocks a second, is hovering. */
    private static final double SLOWEST_FALL = 1;

    private static final long GROUNDED = Long.MAX_VALUE;

    private final Clock clock;

    // The blocks that the player may still move horizontally and upward. Each allowance refills at the player's speed,
    // up to about a second's worth.
    private double across = Double.MAX_VALUE;
    private double upward = Double.MAX_VALUE;
    private long filledTick;

    private long hangingSinceTick = GROUNDED;
    private int hangingY;
    private long lastDescentTick = Clock.LONG_AGO;
    private long lastMoveTick;
    private long pausedTick;
    private Position lastFoothold;

    Stride(Clock clock, Position feet) {
        this.clock = clock;
        this.lastFoothold = feet;
    }

    /**
     * Records that the player is standing at a position. The movement allowances stay as they are, so that a warp gains
     * the player no distance.
     */
    void restart(Position feet) {
        lastFoothold = feet;
        hangingSinceTick = GROUNDED;
    }

    /** Records the tick on which the player goes offline. */
    void pause() {
        pausedTick = clock.now();
    }

    /**
     * Resumes the checks for a player who rejoins where they left. Time offline does not count as time in the air, and
     * does not reset it either.
     */
    void resume() {
        long away = clock.now() - pausedTick;
        hangingSinceTick += isInTheAir() ? away : 0;
        lastDescentTick += away;
        lastMoveTick += away;
    }

    /** Returns whether a move is allowed. If it is, its distance is deducted from the allowances. */
    boolean allows(Position from, Position to, Stats stats, Terrain terrain, Footing footing) {
        double gained = (double) (clock.now() - filledTick) * stats.speed() / clock.tickRate();
        double most = stats.speed() * (1 + 1.0 / clock.tickRate());
        filledTick = clock.now();
        across = Math.min(most, across + gained);
        upward = Math.min(most, upward + gained);

        double run = from.groundDistance(to);
        double rise = Math.max(0, (double) to.y() - from.y()) / Position.BLOCK;
        if (run > across + SLACK_BLOCKS || rise > upward + SLACK_BLOCKS || !hasWay(from, to, footing)) {
            return false;
        }
        across = Math.max(0, across - run);
        upward = Math.max(0, upward - rise);
        boolean known = terrain.isResident(Size.PLAYER.cellsAt(to));
        noteHeight(from, to, stats.fly() || !known || footing.isHeld(Size.PLAYER, to));
        return true;
    }

    /**
     * Returns whether the avatar can get from one position to the other without passing through a block. A client that
     * steps up or down a block sends only the two ends of the step, and the straight line between them cuts the block's
     * edge, so a path over the step is accepted too.
     */
    private static boolean hasWay(Position from, Position to, Footing footing) {
        if (footing.canSweep(Size.PLAYER, from, to)) {
            return true;
        }
        int top = Math.max(from.y(), to.y());
        var start = new Position(from.x(), top, from.z());
        var end = new Position(to.x(), top, to.z());
        if (!footing.canSweep(Size.PLAYER, from, start) || !footing.canSweep(Size.PLAYER, end, to)) {
            return false;
        }
        return footing.fits(Size.PLAYER, end)
                && (footing.canSweep(Size.PLAYER, start, end)
                        || turnsCorner(start, new Position(to.x(), top, from.z()), end, footing)
                        || turnsCorner(start, new Position(from.x(), top, to.z()), end, footing));
    }

    private static boolean turnsCorner(Position from, Position corner, Position to, Footing footing) {
        return from.groundDistance(to) <= CORNER_BLOCKS
                && footing.canSweep(Size.PLAYER, from, corner)
                && footing.canSweep(Size.PLAYER, corner, to);
    }

    private void noteHeight(Position from, Position to, boolean held) {
        double fallen = ((double) hangingY - to.y()) / Position.BLOCK;
        double sunk = ((double) from.y() - to.y()) / Position.BLOCK;
        if (held) {
            restart(to);
        } else if (hangingSinceTick == GROUNDED || fallen >= SLOWEST_FALL * HANG_SECONDS / 2) {
            hangingSinceTick = clock.now();
            hangingY = to.y();
        }
        if (sunk > 0 && sunk * clock.tickRate() >= SLOWEST_FALL * Math.max(1, clock.now() - lastMoveTick)) {
            lastDescentTick = clock.now();
        }
        lastMoveTick = clock.now();
    }

    boolean isInTheAir() {
        return hangingSinceTick != GROUNDED;
    }

    /** Returns whether the player has been in the air for 2 s without losing height, and is not falling now. */
    boolean hasHungTooLong() {
        if (!isInTheAir() || !clock.hasPassed(hangingSinceTick, HANG_SECONDS)) {
            return false;
        }
        // The descent from a high jump gets as much time again. The overall limit stops a player from bobbing up and
        // down forever.
        return clock.hasPassed(lastDescentTick, 0.25) || clock.hasPassed(hangingSinceTick, 2 * HANG_SECONDS);
    }

    Position lastFoothold() {
        return lastFoothold;
    }
}
