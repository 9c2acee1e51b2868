package dev.teem.server.core.behavior;

import dev.teem.content.BehaviorDefinition;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.BehaviorContext;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.agent.HostOrder;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.Body;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An agent together with what {@link BehaviorSystem} keeps for it: the goals that control it, and when it wakes. Both
 * are one object because a large world has a hundred thousand of them.
 */
final class ScheduledAgent extends Agent {
    /** The creature's own list of goals, as its archetype last defined it. */
    BehaviorDefinition behavior;

    /** What runs {@link #behavior}, or else a host's order. */
    private Goal goal;

    private @Nullable Goal override;

    /** Whether {@link #override} has taken control from {@link #goal} yet. */
    private boolean overrideStarted;

    /** The tick of the scheduled wake-up. Timer entries for other ticks are stale. */
    long wakeTick = NEVER;

    boolean asleep = true;

    /** Whether an update is due and is waiting for budget. */
    boolean postponed;

    /**
     * Whether updates are charged to the budget for costly work, because the body is large or the last update was
     * expensive.
     */
    boolean costly;

    /** Where {@link RunningGoalCounts} counts this agent. */
    byte countIndex = RunningGoalCounts.UNCOUNTED;

    ScheduledAgent(Entity self, BehaviorContext context, BehaviorDefinition behavior) {
        super(self, context);
        this.costly = Body.isLarge(self.size());
        this.behavior = behavior;
        this.goal = GoalSelector.forBehavior(behavior);
    }

    /** Reads this agent, its creature and the start of its goal, for a {@code Prefetcher}. */
    long prefetch() {
        return wakeTick + self.prefetch() + (goal instanceof GoalSelector ? 1 : 0);
    }

    Goal goal() {
        return goal;
    }

    @Override
    public void overrideWith(Goal goal) {
        if (override == null) {
            override = goal;
            wakeAt(now() + 1);
        }
    }

    /** Returns the single goal that is running, or null if no goal of the list is. */
    @Nullable
    Goal runningGoal() {
        if (overrideStarted) {
            return override;
        }
        return goal instanceof GoalSelector selector ? selector.runningGoal() : goal;
    }

    /** Returns the name of the running goal's type, or null. */
    @Nullable
    String runningName() {
        if (overrideStarted) {
            return "evade";
        } else if (goal instanceof HostOrder) {
            return "steered";
        }
        return goal instanceof GoalSelector selector
                ? selector.runningName()
                : behavior.goals().get(0).type().name();
    }

    /** Names the running goal and its target. */
    String describeRunning() {
        var running = runningGoal();
        return running == null ? "none" : runningName() + ": " + running.describe(this);
    }

    List<String> explainHigherGoals() {
        return !overrideStarted && goal instanceof GoalSelector selector
                ? selector.explainHigherGoals(this)
                : List.of();
    }

    void replaceGoal(Goal replacement) {
        goal.stop(this);
        goal.onDiscarded(this);
        goal = replacement;
        if (!overrideStarted) {
            abandonWalk();
        }
    }

    /** Stops whatever is running. An override ends for good, and the list or order may run again. */
    void interrupt() {
        endOverride();
        goal.stop(this);
    }

    /** Stops everything for a creature that has died or is leaving the space. */
    void discard() {
        interrupt();
        goal.onDiscarded(this);
        abandonWalk();
    }

    void onHurt(Hit hit) {
        if (override != null) {
            override.onHurt(this, hit);
        }
        goal.onHurt(this, hit);
    }

    void onWalkEnded(boolean reached) {
        recordWalkResult(reached);
    }

    /** Prepares an update, which uses up the scheduled wake-up. */
    void beginUpdate() {
        wakeTick = NEVER;
        takeRequestedWakeTick();
    }

    /** Runs the goal that is in control. Returns false if that is a host's order that has ended. */
    boolean runGoal() {
        if (override != null && runOverride(override)) {
            return true;
        }
        if (!goal.canRun(this)) {
            return false;
        }
        goal.run(this);
        return true;
    }

    /** Ends an update, and returns the tick on which the goals want the next. */
    long endUpdate() {
        forgetWalkResult();
        return takeRequestedWakeTick();
    }

    private boolean runOverride(Goal overriding) {
        if (!overriding.canRun(this)) {
            if (overrideStarted) {
                abandonWalk();
            }
            endOverride();
            return false;
        }
        if (!overrideStarted) {
            overrideStarted = true;
            goal.stop(this);
            abandonWalk();
        }
        overriding.run(this);
        return true;
    }

    private void endOverride() {
        var ended = override;
        if (ended != null) {
            override = null;
            overrideStarted = false;
            ended.stop(this);
            ended.onDiscarded(this);
        }
    }
}
