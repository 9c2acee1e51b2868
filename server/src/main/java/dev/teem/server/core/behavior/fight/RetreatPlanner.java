package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.entity.Path;

/** Walks a fighter away from a point, without a path search. */
final class RetreatPlanner {
    /** The directions to try, in order: directly away first, then more and more to the side. */
    private static final double[] SWERVES_DEGREES = {0, 45, -45, 90, -90};

    private RetreatPlanner() {}

    /** Starts a straight walk of up to a number of blocks. Returns false if the creature is cornered. */
    static boolean start(Agent agent, Position from, double blocks) {
        var feet = agent.feet();
        double away = feet.groundDistance(from) == 0
                ? agent.randomFor("retreat").nextIntBetween(0, 359)
                : Path.yawToward(from, feet);
        for (double swerve : SWERVES_DEGREES) {
            double yaw = StrictMath.toRadians(away + swerve);
            var destination = feet.plus(
                    Position.units(blocks * StrictMath.sin(yaw)), 0, Position.units(blocks * StrictMath.cos(yaw)));
            if (agent.context.navigator().walkStraight(agent.self, destination)) {
                return true;
            }
        }
        return false;
    }
}
