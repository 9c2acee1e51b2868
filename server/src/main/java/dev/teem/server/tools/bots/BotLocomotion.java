package dev.teem.server.tools.bots;

import dev.teem.client.Point;
import dev.teem.client.Scope;
import dev.teem.protocol.v1.Catalog;
import dev.teem.protocol.v1.Cell;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves a bot's avatar over the terrain that its client has received, in steps that the server's movement rules allow.
 */
final class BotLocomotion {
    /** A little over half the width of an avatar, so that rounding never puts the avatar into a wall. */
    private static final double HALF_WIDTH = 0.32;

    private static final int MAX_STEP_DOWN_BLOCKS = 3;
    private static final int[] DETOUR_DEGREES = {0, 40, 80, 120, 160};
    private static final int STEPS_ON_A_DETOUR = 8;

    private final Scope scope;
    private Point feet = new Point(0, 0, 0);
    /** The direction of detours, 1 or -1. A bot keeps turning the same way, so that it follows a wall to its end. */
    private int detourSide = 1;

    private double detourHeading;
    private int detourStepsLeft;

    BotLocomotion(Scope scope) {
        this.scope = scope;
    }

    Point feet() {
        return feet;
    }

    void standAt(Point place) {
        feet = place;
        detourStepsLeft = 0;
    }

    /** Takes one step toward a point, or around an obstacle. Returns the heading that it took, in degrees. */
    double walk(Point goal, double blocks) {
        if (detourStepsLeft-- > 0 && step(detourHeading, blocks)) {
            return detourHeading;
        }
        double direct = headingTo(goal);
        for (int detour : DETOUR_DEGREES) {
            detourHeading = direct + detourSide * detour;
            if (step(detourHeading, blocks)) {
                detourStepsLeft = detour == 0 ? 0 : STEPS_ON_A_DETOUR;
                return detourHeading;
            }
        }
        detourSide = -detourSide;
        detourStepsLeft = 0;
        return direct;
    }

    double headingTo(Point goal) {
        return Math.toDegrees(Math.atan2(goal.x() - feet.x(), goal.z() - feet.z()));
    }

    /** Drops by a block if the floor has gone. */
    void fall() {
        int level = feet.cell().getY();
        boolean known = scope.block(cell(feet.x(), level - 1, feet.z())).isPresent();
        if (known && !touches(feet, level - 1, Catalog.Block::getSolid)) {
            feet = new Point(feet.x(), level - 1, feet.z());
        }
    }

    private boolean step(double heading, double blocks) {
        double angle = Math.toRadians(heading);
        Point next = standingPositionAt(feet.plus(blocks * Math.sin(angle), 0, blocks * Math.cos(angle)));
        if (next == null || (isWet(next) && !isWet(feet))) {
            return false;
        }
        feet = next;
        return true;
    }

    /**
     * Returns where the bot would stand after stepping to a point, or null if it cannot go there. Terrain that has not
     * arrived has no floor, so bots never walk onto it.
     */
    private @Nullable Point standingPositionAt(Point ahead) {
        int level = feet.cell().getY();
        if (!fits(ahead, level)) {
            boolean climbs = fits(feet, level + 1) && fits(ahead, level + 1);
            return climbs ? new Point(ahead.x(), level + 1, ahead.z()) : null;
        }
        for (int y = level; y >= level - MAX_STEP_DOWN_BLOCKS; y--) {
            if (touches(ahead, y - 1, Catalog.Block::getSolid)) {
                return new Point(ahead.x(), y, ahead.z());
            }
        }
        return null;
    }

    private boolean fits(Point place, int level) {
        return !touches(place, level, Catalog.Block::getSolid) && !touches(place, level + 1, Catalog.Block::getSolid);
    }

    private boolean isWet(Point place) {
        return touches(place, place.cell().getY(), Catalog.Block::getLiquid);
    }

    private boolean touches(Point place, int level, Predicate<Catalog.Block> kind) {
        for (int corner = 0; corner < 4; corner++) {
            double x = place.x() + (corner < 2 ? -HALF_WIDTH : HALF_WIDTH);
            double z = place.z() + (corner % 2 == 0 ? -HALF_WIDTH : HALF_WIDTH);
            var block = scope.block(cell(x, level, z)).map(scope.catalog().getBlocksMap()::get);
            if (block.filter(kind).isPresent()) {
                return true;
            }
        }
        return false;
    }

    private static Cell cell(double x, int y, double z) {
        return new Point(x, y, z).cell();
    }
}
