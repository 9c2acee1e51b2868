package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Path;
import org.jspecify.annotations.Nullable;

/** A behavior that wanders, and runs away from whatever hurts the creature. */
final class FleeBehavior implements Behavior {
    private static final String ACTIVITY = "flee";
    private static final double PANIC_SECONDS = 5;
    private static final double DASH_BLOCKS = 12;

    /** The escape directions to try, in order: directly away first, then more and more to the side. */
    private static final double[] SWERVES_DEGREES = {0, 45, -45, 90, -90};

    private final WanderBehavior wander = new WanderBehavior();
    private @Nullable Position threat;
    private long calmTick;

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public void onHurt(Agent agent, @Nullable Entity attacker) {
        threat = attacker == null ? agent.feet() : attacker.positionAt(agent.now());
        calmTick = agent.tickAfter(PANIC_SECONDS);
        agent.halt();
        agent.setActivity(ACTIVITY, true);
    }

    @Override
    public void think(Agent agent) {
        if (threat == null) {
            wander.think(agent);
        } else if (agent.now() >= calmTick && !agent.isWalking()) {
            stop(agent);
            wander.think(agent);
        } else if (!agent.isWalking() && !dash(agent, threat)) {
            agent.wakeIn(0.5);
        }
    }

    private static boolean dash(Agent agent, Position from) {
        var feet = agent.feet();
        double away = feet.groundDistance(from) == 0
                ? agent.randomFor("flee").nextIntBetween(0, 359)
                : Path.yawToward(from, feet);
        for (double swerve : SWERVES_DEGREES) {
            double yaw = StrictMath.toRadians(away + swerve);
            var destination = feet.plus(
                    Position.units(DASH_BLOCKS * StrictMath.sin(yaw)),
                    0,
                    Position.units(DASH_BLOCKS * StrictMath.cos(yaw)));
            if (agent.context.navigator().walkStraight(agent.self, destination)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void stop(Agent agent) {
        threat = null;
        agent.setActivity(ACTIVITY, false);
    }
}
