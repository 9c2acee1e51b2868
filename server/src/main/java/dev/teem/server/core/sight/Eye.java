package dev.teem.server.core.sight;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One player's eye position and view cone, used to keep spawns and despawns out of view. It also extrapolates the
 * player's movement and turning 250 ms ahead.
 */
final class Eye {
    private static final double MIN_CONE_DEGREES = 110;
    private static final double LOOK_AHEAD_SECONDS = 0.25;

    /** A client that has sent nothing for this long is standing still. */
    private static final double MOTION_TIMEOUT_SECONDS = 1;

    /** The turn is tested at steps no wider than this, with the cone widened by half a step to cover the gaps. */
    private static final double TURN_STEP_DEGREES = 4;

    private static final int HEIGHT = Position.units(1.6);

    private final Clock clock;
    private Position position;
    private @Nullable ViewDirection direction;
    private long viewTick;

    // The movement and rotation reported on viewTick, and the ticks since the update before that.
    private Position movedFrom;
    private double yawTurned;
    private double pitchTurned;
    private long ticksBetweenUpdates = 1;

    /** The view directions along the predicted turn, as x, y, z unit vectors. Computed on first use. */
    private double @Nullable [] axes;

    private double gapRadians;

    /** Creates an eye that sees in every direction until its first view update. */
    Eye(Clock clock, Position feet) {
        this.clock = clock;
        this.position = of(feet);
        this.movedFrom = position;
        this.viewTick = clock.now();
    }

    static Position of(Position feet) {
        return feet.plus(0, HEIGHT, 0);
    }

    void updateView(Position feet, ViewDirection next) {
        if (clock.now() > viewTick) {
            ticksBetweenUpdates = clock.now() - viewTick;
            viewTick = clock.now();
            standStill();
        }
        if (direction != null) {
            yawTurned += StrictMath.IEEEremainder((double) next.yaw() - direction.yaw(), 360);
            pitchTurned += StrictMath.IEEEremainder((double) next.pitch() - direction.pitch(), 360);
        }
        position = of(feet);
        direction = next;
        axes = null;
    }

    private void standStill() {
        movedFrom = position;
        yawTurned = 0;
        pitchTurned = 0;
        axes = null;
    }

    /** Returns the eye's position and, if it is moving, its extrapolated position. */
    List<Position> positions() {
        boolean moving = yawTurned != 0 || pitchTurned != 0 || !movedFrom.equals(position);
        if (moving && clock.hasPassed(viewTick, MOTION_TIMEOUT_SECONDS)) {
            standStill();
        }
        if (movedFrom.equals(position)) {
            return List.of(position);
        }
        var ahead = new Position(
                extrapolate(movedFrom.x(), position.x()),
                extrapolate(movedFrom.y(), position.y()),
                extrapolate(movedFrom.z(), position.z()));
        return List.of(position, ahead);
    }

    private int extrapolate(int from, int to) {
        double edge = (double) Position.WORLD_BLOCKS * Position.BLOCK;
        return (int) Math.round(Math.max(-edge, Math.min(edge, to + ((double) to - from) * extrapolationFactor())));
    }

    /** Returns the factor that scales the last movement to the look-ahead time. */
    private double extrapolationFactor() {
        return LOOK_AHEAD_SECONDS * clock.tickRate() / ticksBetweenUpdates;
    }

    /**
     * Returns whether a point of a body is in the view cone at any time during the predicted turn. The cone is widened
     * for the body's width, given in blocks.
     */
    boolean isInCone(Position from, Position point, double width) {
        double distance = from.distance(point);
        if (direction == null || distance <= width) {
            return true;
        }
        var directions = axes(direction);
        double halfAngle = StrictMath.toRadians(Math.max(MIN_CONE_DEGREES, direction.cone()) / 2)
                + StrictMath.asin(width / distance)
                + gapRadians;
        if (halfAngle >= Math.PI) {
            return true;
        }
        double minDotProduct = StrictMath.cos(halfAngle) * distance * Position.BLOCK;
        double dx = (double) point.x() - from.x();
        double dy = (double) point.y() - from.y();
        double dz = (double) point.z() - from.z();
        for (int i = 0; i < directions.length; i += 3) {
            if (dx * directions[i] + dy * directions[i + 1] + dz * directions[i + 2] >= minDotProduct) {
                return true;
            }
        }
        return false;
    }

    private double[] axes(ViewDirection from) {
        if (axes != null) {
            return axes;
        }
        double yawAhead = yawTurned * extrapolationFactor();
        double pitchAhead = pitchTurned * extrapolationFactor();
        double turn = Math.abs(yawAhead) + Math.abs(pitchAhead);
        int steps = (int) Math.min(360 / TURN_STEP_DEGREES, Math.ceil(turn / TURN_STEP_DEGREES));
        gapRadians = steps == 0 ? 0 : StrictMath.toRadians(turn / steps / 2);
        var directions = new double[3 * (steps + 1)];
        for (int step = 0; step <= steps; step++) {
            double fraction = steps == 0 ? 0 : (double) step / steps;
            double yaw = StrictMath.toRadians(StrictMath.IEEEremainder(from.yaw(), 360) + fraction * yawAhead);
            double pitch = StrictMath.toRadians(StrictMath.IEEEremainder(from.pitch(), 360) + fraction * pitchAhead);
            directions[3 * step] = StrictMath.sin(yaw) * StrictMath.cos(pitch);
            directions[3 * step + 1] = StrictMath.sin(pitch);
            directions[3 * step + 2] = StrictMath.cos(yaw) * StrictMath.cos(pitch);
        }
        axes = directions;
        return directions;
    }

    @Nullable
    ViewDirection direction() {
        return direction;
    }
}
