package dev.teem.server.core.behavior;

import dev.teem.content.BehaviorDefinition;
import dev.teem.content.GoalDefinition;
import dev.teem.content.condition.Condition;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.goal.Goals;
import dev.teem.server.core.combat.Hit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One creature's list of goals, acting as a single goal. On each update it runs the first goal whose condition holds and
 * that has something to do, after stopping the goal that ran before.
 */
final class GoalSelector implements Goal {
    private static final int NONE = -1;
    private static final double RETEST_SECONDS = 1;

    private final List<GoalDefinition> definitions;
    private final Goal[] goals;

    /** The index of the running goal, or {@link #NONE}. */
    private int running = NONE;

    /** For each goal, the part of its condition that failed when last tested. Null until a condition is tested. */
    private @Nullable String @Nullable [] failedConditions;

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
            if (conditionHolds(agent, i) && goals[i].canRun(agent)) {
                return i;
            }
        }
        return NONE;
    }

    private boolean conditionHolds(Agent agent, int index) {
        var when = definitions.get(index).when();
        if (when == Condition.ALWAYS) {
            return true;
        }
        if (failedConditions == null) {
            failedConditions = new String[goals.length];
        }
        // No event tells of nightfall or of a player coming near, so the condition is tested again on a timer.
        agent.wakeIn(RETEST_SECONDS);
        failedConditions[index] = agent.context.population().conditions().firstFailure(agent.self, when);
        return failedConditions[index] == null;
    }

    @Override
    public long prefetch() {
        long sum = 0;
        for (int i = 0; i <= running; i++) {
            sum += goals[i].prefetch();
        }
        return sum;
    }

    /** Returns the running goal, or null. */
    @Nullable
    Goal runningGoal() {
        return running == NONE ? null : goals[running];
    }

    /** Returns the name of the running goal's type, or null. */
    @Nullable
    String runningName() {
        return running == NONE ? null : definitions.get(running).type().name();
    }

    /** Explains for each goal above the running one why the last update passed it over. */
    List<String> explainHigherGoals(Agent agent) {
        var reasons = new ArrayList<String>();
        for (int i = 0; i < (running == NONE ? goals.length : running); i++) {
            String failed = failedConditions == null ? null : failedConditions[i];
            reasons.add(definitions.get(i).type().name() + ": "
                    + (failed == null ? goals[i].whyNotRunning(agent) : "its condition " + failed + " does not hold"));
        }
        return reasons;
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
        return running == NONE ? "standing" : goals[running].describe(agent);
    }
}
