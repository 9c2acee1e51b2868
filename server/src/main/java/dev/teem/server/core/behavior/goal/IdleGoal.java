package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;

/** The {@code idle} goal: stands. It always has something to do. */
final class IdleGoal implements Goal {
    static final GoalType TYPE = GoalType.of("idle", "Stands.").asAlwaysActive();

    /** The goal has no state, so all creatures share this instance. */
    static final IdleGoal INSTANCE = new IdleGoal();

    private IdleGoal() {}

    @Override
    public boolean canRun(Agent agent) {
        return true;
    }

    @Override
    public void run(Agent agent) {}

    @Override
    public String describe(Agent agent) {
        return "standing";
    }
}
