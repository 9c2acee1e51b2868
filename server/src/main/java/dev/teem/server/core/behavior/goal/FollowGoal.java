package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.agent.Pursuit;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** The {@code follow} goal. It has something to do when the creature's owner, or else the oldest living member of its herd, is too far away. */
final class FollowGoal implements Goal {

    static final GoalParameter<Double> WITHIN =
            GoalParameter.number("within", 0, 4096, 6, "It catches up when it is farther away than this many blocks.");

    static final GoalType TYPE =
            GoalType.of("follow", "Catches up with its owner, or else with the oldest of its herd.", WITHIN);

    private static final int MAX_NODES = 10_000;

    private final double within;
    private final Pursuit pursuit = new Pursuit(false, MAX_NODES);
    private @Nullable Entity leader;

    FollowGoal(GoalDefinition definition) {
        within = definition.get(WITHIN);
    }

    @Override
    public boolean canRun(Agent agent) {
        leader = agent.context.entities().find(agent.self.owner());
        agent.wakeIn(1);
        return leader != null && !agent.feet().isWithin(within, leader.positionAt(agent.now()));
    }

    @Override
    public void run(Agent agent) {
        pursuit.follow(agent, requireNonNull(leader).positionAt(agent.now()), within / 2);
    }

    @Override
    public String describe(Agent agent) {
        return "catching up with " + leader;
    }
}
