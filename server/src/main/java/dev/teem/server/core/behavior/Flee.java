package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import org.jspecify.annotations.Nullable;

/** A behavior that wanders, and runs away from whatever hurts the creature. */
final class Flee implements Behavior {
    private static final String ACTIVITY = "flee";
    private static final double PANIC_SECONDS = 5;
    private static final double DASH_BLOCKS = 12;

    /** The escape directions to try, in order: directly away first, then more and more to the side. */
    private static final double[] SWERVES_DEGREES = {0, 45, -45, 90, -90};

    private final Wander wander = new Wander();
    private @Nullable Position threat;
    private long calmTick;

    @Override
    public void begin(Mind mind) {
        mind.show(ACTIVITY, false);
    }

    @Override
    public void hurt(Mind mind, @Nullable Entity attacker) {
        threat = attacker == null ? mind.feet() : attacker.positionAt(mind.now());
        calmTick = mind.in(PANIC_SECONDS);
        mind.halt();
        mind.show(ACTIVITY, true);
    }

    @Override
    public void think(Mind mind) {
        if (threat == null) {
            wander.think(mind);
        } else if (mind.now() >= calmTick && !mind.isWalking()) {
            stop(mind);
            wander.think(mind);
        } else if (!mind.isWalking() && !dash(mind, threat)) {
            mind.wakeIn(0.5);
        }
    }

    private static boolean dash(Mind mind, Position from) {
        var feet = mind.feet();
        double away = feet.groundDistance(from) == 0 ? mind.dice("flee").between(0, 359) : Path.yawToward(from, feet);
        for (double swerve : SWERVES_DEGREES) {
            double yaw = StrictMath.toRadians(away + swerve);
            var goal = feet.plus(
                    Position.units(DASH_BLOCKS * StrictMath.sin(yaw)),
                    0,
                    Position.units(DASH_BLOCKS * StrictMath.cos(yaw)));
            if (mind.around.navigator().stroll(mind.self, goal)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void stop(Mind mind) {
        threat = null;
        mind.show(ACTIVITY, false);
    }
}
