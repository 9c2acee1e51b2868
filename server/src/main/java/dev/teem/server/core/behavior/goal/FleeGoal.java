package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Path;
import org.jspecify.annotations.Nullable;

/** The {@code flee} goal: runs away from whatever hurts the creature. */
final class FleeGoal implements Goal {
    enum Danger {
        ATTACKERS,
        PREDATORS,
        PLAYERS
    }

    static final GoalParameter<Danger> FROM = GoalParameter.choice("from", Danger.ATTACKERS, "Whom it runs from.");
    static final GoalParameter<Integer> LASTS_TICKS =
            GoalParameter.time("lasts", 1, "5s", "How long it keeps running.");

    static final GoalType TYPE = GoalType.of("flee", "Runs away, around obstacles.", FROM, LASTS_TICKS);

    private static final String ACTIVITY = "flee";
    private static final double PANIC_SECONDS = 5;
    private static final double DASH_BLOCKS = 12;

    /** The escape directions to try, in order: directly away first, then more and more to the side. */
    private static final double[] SWERVES_DEGREES = {0, 45, -45, 90, -90};

    private @Nullable Position threat;
    private long calmTick;

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public void onHurt(Agent agent, Hit hit) {
        var attacker = agent.context.entities().find(hit.attacker());
        threat = attacker == null ? agent.feet() : attacker.positionAt(agent.now());
        calmTick = agent.tickAfter(PANIC_SECONDS);
    }

    @Override
    public boolean canRun(Agent agent) {
        return threat != null && (agent.now() < calmTick || agent.isWalking());
    }

    @Override
    public void run(Agent agent) {
        agent.setActivity(ACTIVITY, true);
        if (threat != null && !agent.isWalking() && !dash(agent, threat)) {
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

    @Override
    public String describe(Agent agent) {
        return "running away";
    }
}
