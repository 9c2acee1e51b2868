package dev.teem.server.core.player;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.entity.Stats;
import dev.teem.server.core.navigation.Footing;
import dev.teem.server.core.terrain.Terrain;

/** Checks one player's moves: not too fast, not through blocks, and not hanging in the air. */
final class Stride {
    private static final double HANG_SECONDS = 2;

    /** For a client's rounding to whole units. */
    private static final double SLACK_BLOCKS = 2.0 / Position.BLOCK;

    /** Within this, a client's own collision may have slid it round a corner between two views. */
    private static final double CORNER_BLOCKS = 1.5;

    /** Sinking more slowly than this, in blocks a second, is hovering. */
    private static final double SLOWEST_FALL = 1;

    private static final long GROUNDED = Long.MAX_VALUE;

    private final Clock clock;

    // The blocks that may still be covered across and upward. Each fills at the player's speed, up to a second's worth.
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

    /** The player stands here now. What was saved up stays as it is, so that a warp gains nothing. */
    void restart(Position feet) {
        lastFoothold = feet;
        hangingSinceTick = GROUNDED;
    }

    /** The player is leaving. */
    void pause() {
        pausedTick = clock.now();
    }

    /** The player is back where they left. The time away is no time in the air, and ends none. */
    void resume() {
        long away = clock.now() - pausedTick;
        hangingSinceTick += isInTheAir() ? away : 0;
        lastDescentTick += away;
        lastMoveTick += away;
    }

    /** Says whether a move may be made, and if so accounts for it. */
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

    /** A client that steps up or down a block sends the two ends of the step, and the line between cuts its edge. */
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

    /** Whether they have been in the air for 2 s without getting lower, and are not on their way down now. */
    boolean hasHungTooLong() {
        if (!isInTheAir() || !clock.hasPassed(hangingSinceTick, HANG_SECONDS)) {
            return false;
        }
        // The way down from a high jump may take as long again; bobbing up and down may not take longer.
        return clock.hasPassed(lastDescentTick, 0.25) || clock.hasPassed(hangingSinceTick, 2 * HANG_SECONDS);
    }

    Position lastFoothold() {
        return lastFoothold;
    }
}
