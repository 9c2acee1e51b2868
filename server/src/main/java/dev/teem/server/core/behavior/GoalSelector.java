package dev.teem.server.core.behavior;

import dev.teem.content.BehaviorDefinition;
import dev.teem.content.GoalDefinition;
import dev.teem.content.condition.Condition;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.goal.Goals;
import dev.teem.server.core.combat.Hit;
import java.util.List;

/**
 * One creature's list of goals, acting as a single goal. On each update it runs the first goal whose condition holds and
 * that has something to do, after stopping the goal that ran before.
 */
final class GoalSelector implements Goal {
    private static final int NONE = -1;

    private final List<GoalDefinition> definitions;
    private final Goal[] goals;

    /** The index of the running goal, or {@link #NONE}. */
    private int running = NONE;

    private GoalSelector(List<GoalDefinition> definitions) {
        this.definitions = definitions;
        this.goals = definitions.stream().map(Goals::create).toArray(Goal[]::new);
    }

    /**
     * Returns a new goal that runs a behavior for one creature. If the first goal of the list always runs, there is
     * nothing to select, and the result is that goal. Most creatures of a large world are such plain wanderers.
     */
    static Goal forBehavior(BehaviorDefinition behavior) {
        var first = behavior.goals().get(0);
        return first.type().alwaysActive() && first.when() == Condition.ALWAYS
                ? Goals.create(first)
                : new GoalSelector(behavior.goals());
    }

    @Override
    public boolean canRun(Agent agent) {
        return true;
    }

    @Override
    public void run(Agent agent) {
        int selected = select(agent);
        if (selected != running && running != NONE) {
            goals[running].stop(agent);
            agent.abandonWalk();
        }
        running = selected;
        if (selected != NONE) {
            goals[selected].run(agent);
        }
    }

    private int select(Agent agent) {
        for (int i = 0; i < goals.length; i++) {
            if (goals[i].canRun(agent)) {
                return i;
            }
        }
        return NONE;
    }

    @Override
    public void stop(Agent agent) {
        if (running != NONE) {
            goals[running].stop(agent);
            running = NONE;
        }
    }

    @Override
    public void onAdded(Agent agent) {
        for (var goal : goals) {
            goal.onAdded(agent);
        }
    }

    @Override
    public void onHurt(Agent agent, Hit hit) {
        for (var goal : goals) {
            goal.onHurt(agent, hit);
        }
    }

    @Override
    public void onDiscarded(Agent agent) {
        for (var goal : goals) {
            goal.onDiscarded(agent);
        }
    }

    @Override
    public String describe(Agent agent) {
        return running == NONE ? "standing" : definitions.get(running).type().name() + ": " + goals[running].describe(agent);
    }
}
