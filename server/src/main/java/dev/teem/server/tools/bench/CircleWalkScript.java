package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import org.jspecify.annotations.Nullable;

/**
 * A benchmark script that walks a circle of radius 4 at one radian a second, which is 4 blocks a second. The player's
 * yaw is the angle on the circle.
 */
final class CircleWalkScript implements Script {
    private static final double RADIUS = 4;
    /** The speed for getting back onto the circle. It is below the players' speed limit. */
    private static final double MAX_BLOCKS_PER_SECOND = 7;

    private @Nullable Point center;
    private double angle;

    /** If {@code center} is null, the player circles around the place where they joined. */
    CircleWalkScript(@Nullable Point center, double angle) {
        this.center = center;
        this.angle = angle;
    }

    @Override
    public @Nullable Point start() {
        return center == null ? null : placeAround(center);
    }

    @Override
    public void step(BenchClient benchClient, double seconds) {
        center = center == null ? benchClient.feet() : center;
        angle += seconds;
        benchClient.moveToward(placeAround(center), MAX_BLOCKS_PER_SECOND * seconds, Math.toDegrees(angle));
    }

    private Point placeAround(Point circleCenter) {
        return circleCenter.plus(RADIUS * Math.cos(angle), 0, RADIUS * Math.sin(angle));
    }
}
