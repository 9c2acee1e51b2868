package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.entity.Path;

/** Walks a fighting or fleeing creature away from a point, without a path search. */
public final class RetreatPlanner {
    /** The directions to try, in order: directly away first, then more and more to the side. */
    private static final double[] SWERVES_DEGREES = {0, 45, -45, 90, -90};

    private RetreatPlanner() {}

    /** Starts a straight walk of up to a number of blocks. Returns false if the creature is cornered. */
    static boolean start(Agent agent, Position from, double blocks) {
        return startAlong(agent, yawAwayFrom(agent, from, "retreat"), blocks);
    }

    /** Like {@link #start}, for a yaw in degrees. If that way is blocked, the creature swerves to either side. */
    public static boolean startAlong(Agent agent, double yaw, double blocks) {
        var feet = agent.feet();
        for (double swerve : SWERVES_DEGREES) {
            if (agent.context.navigator().walkStraight(agent.self, pointAlong(feet, yaw + swerve, blocks))) {
                return true;
            }
        }
        return false;
    }

    /** Returns the yaw in degrees that leads away from a point. On the point itself it is drawn for the purpose. */
    public static double yawAwayFrom(Agent agent, Position from, String randomPurpose) {
        var feet = agent.feet();
        return feet.groundDistance(from) == 0
                ? agent.randomFor(randomPurpose).nextIntBetween(0, 359)
                : Path.yawToward(from, feet);
    }

    /** Returns the point that lies a number of blocks from the feet, along a yaw in degrees. */
    public static Position pointAlong(Position feet, double yaw, double blocks) {
        double radians = StrictMath.toRadians(yaw);
        return feet.plus(
                Position.units(blocks * StrictMath.sin(radians)), 0, Position.units(blocks * StrictMath.cos(radians)));
    }
}
