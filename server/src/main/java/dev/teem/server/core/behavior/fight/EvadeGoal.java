package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * What a creature does when it is struck from where it cannot strike back. It drops its threat, regains its health, and
 * goes home, or backs off if it has no home. Attacks do it no damage until it has got there, or as near as it can, and
 * for at least two seconds.
 */
public final class EvadeGoal implements Goal {
    public static final String ACTIVITY = "evade";
    /** How long after its first unanswered blow a creature begins to evade. */
    public static final double AFTER_SECONDS = 5;

    private static final double MIN_SECONDS = 2;
    private static final double BACK_OFF_BLOCKS = 8;
    private static final double HOME_BLOCKS = 1;
    private static final int MAX_NODES = 20_000;

    private final Position attackerFeet;
    private boolean started;
    private long earliestEndTick;

    public EvadeGoal(Position attackerFeet) {
        this.attackerFeet = attackerFeet;
    }

    @Override
    public boolean canRun(Agent agent) {
        return !started || agent.now() < earliestEndTick || agent.isWalking();
    }

    @Override
    public void run(Agent agent) {
        if (!started) {
            start(agent);
        }
        if (agent.now() < earliestEndTick) {
            agent.wakeAt(earliestEndTick);
        }
    }

    private void start(Agent agent) {
        started = true;
        earliestEndTick = agent.tickAfter(MIN_SECONDS);
        agent.context.threats().onEvade(agent.self);
        agent.context.combat().setEvading(agent.self, true);
        agent.context.entities().setHealth(agent.self, agent.self.stats().maxHealth());
        agent.setActivity(ACTIVITY, true);
        var home = agent.self.home();
        if (home == null) {
            RetreatPlanner.start(agent, attackerFeet, BACK_OFF_BLOCKS);
        } else {
            agent.walk(new PathTarget(Position.floorOf(home.cell()), HOME_BLOCKS, PathPriority.URGENT, false, MAX_NODES)
                    .orNearest());
        }
    }

    @Override
    public void stop(Agent agent) {
        agent.context.combat().setEvading(agent.self, false);
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public String describe(Agent agent) {
        return "evading, because it could not strike back";
    }
}
