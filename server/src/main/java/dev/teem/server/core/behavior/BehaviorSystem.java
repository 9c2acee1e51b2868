package dev.teem.server.core.behavior;

import dev.teem.content.BehaviorDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.behavior.agent.BehaviorContext;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.agent.HostOrder;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.navigation.BudgetAccount;
import dev.teem.server.core.navigation.WalkResult;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs the behaviors of one space's living creatures, each through its {@link ScheduledAgent}. A creature is awake while it is
 * steered by a host, is a pet or is in a subscribed region. A placed creature is also awake while anybody is in its
 * space or watches it. Sleeping creatures cost nothing.
 *
 * <p>Behavior updates are charged to a per-tick budget. Updates beyond the budget wait, in the order in which they
 * became due.
 */
public final class BehaviorSystem {
    /**
     * If a behavior update costs more nodes than this, the creature's next update uses the budget and queue for costly
     * work.
     */
    private static final int MAX_ORDINARY_NODES = 64;

    private final BehaviorContext context;
    private final Clock clock;
    private final Long2ObjectOpenHashMap<ScheduledAgent> byId = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<ScheduledAgent> wakeTimers = new TickQueue<>(
            new Prefetcher<ScheduledAgent>(
                    List.of(ScheduledAgent::prefetch, agent -> agent.goal().prefetch(), this::prefetchTables)),
            (agent, tick) -> agent.wakeTick == tick && agent.self.isAlive());
    private final Prefetcher<WalkResult> walkPrefetcher = new Prefetcher<>(this::prefetch);
    private final Set<ScheduledAgent> steered = new LinkedHashSet<>();
    private final ArrayDeque<ScheduledAgent> postponed = new ArrayDeque<>(1);
    private final ArrayDeque<ScheduledAgent> costlyPostponed = new ArrayDeque<>(1);
    private final GoalChangeLog goalChanges = new GoalChangeLog();
    private final RunningGoalCounts runningCounts = new RunningGoalCounts();
    private final BudgetAccount account;
    private boolean hasAudience;

    public BehaviorSystem(BehaviorContext context) {
        this.context = context;
        this.clock = context.clock();
        this.account = context.navigator().openAccount();
    }

    /**
     * Starts a fresh behavior for a creature that has entered the world. A creature that a host is steering keeps its
     * order.
     */
    public void register(Entity creature) {
        var agent = byId.get(creature.id());
        if (agent == null) {
            agent = new ScheduledAgent(creature, context, creature.behavior());
            byId.put(creature.id(), agent);
            agent.goal().onAdded(agent);
        } else if (!creature.isSteered()) {
            replaceGoal(agent, GoalSelector.forBehavior(agent.behavior));
        }
        agent.asleep = !isAwake(creature);
        if (!agent.asleep) {
            schedule(agent, clock.now() + 1);
        }
    }

    /**
     * Updates a creature's behavior in this tick, after an outside change to the creature. Switches the behavior first
     * if its archetype now calls for another, or a reload has edited its list.
     */
    public void wakeNow(Entity creature) {
        var agent = byId.get(creature.id());
        if (agent == null) {
            return;
        }
        var previous = agent.behavior;
        agent.behavior = creature.behavior();
        if (!creature.isSteered() && !agent.behavior.equals(previous)) {
            replaceGoal(agent, GoalSelector.forBehavior(agent.behavior));
        }
        schedule(agent, clock.now());
    }

    public void setTamed(Entity creature, boolean tamed) {
        creature.setTamed(tamed);
        interrupt(creature);
        wakeNow(creature);
    }

    /** Makes a creature's behavior release its claims and anything that it carries. */
    public void interrupt(Entity creature) {
        var agent = byId.get(creature.id());
        if (agent != null) {
            agent.interrupt();
            runningCounts.recount(agent, null);
        }
    }

    private void replaceGoal(ScheduledAgent agent, Goal goal) {
        agent.replaceGoal(goal);
        agent.self.setSteered(goal instanceof HostOrder);
        if (goal instanceof HostOrder) {
            steered.add(agent);
        } else {
            steered.remove(agent);
        }
        if (agent.runningGoal() != null) {
            logGoal(agent);
        }
    }

    private void logGoal(ScheduledAgent agent) {
        goalChanges.add(clock.now(), agent.self.id(), agent.describeRunning());
    }

    /** Stops the behavior of a creature that has died or is leaving the space. */
    public void forget(Entity creature) {
        var agent = byId.remove(creature.id());
        if (agent != null) {
            if (agent.goal() instanceof HostOrder order) {
                order.report(agent, false);
            }
            agent.discard();
            runningCounts.recount(agent, null);
            creature.setSteered(false);
            steered.remove(agent);
        }
    }

    /** Gives a creature a host's order, in place of its own goals or an earlier order. */
    public void steer(Entity creature, HostOrder order) {
        setGoal(creature, order);
    }

    public void steerTo(Entity creature, Position point, long session) {
        steer(creature, new HostMoveOrder.ToPoint(session, point));
    }

    public void steerToFollow(Entity creature, Entity leader, long session) {
        steer(creature, new HostMoveOrder.Follow(session, leader.id()));
    }

    public void stopSteering(Entity creature) {
        if (creature.isSteered()) {
            setGoal(creature, GoalSelector.forBehavior(creature.behavior()));
        }
    }

    /** Cancels all steering orders from a host's session. Called when the host disconnects. */
    public void stopSteering(long session) {
        for (var agent : List.copyOf(steered)) {
            if (((HostOrder) agent.goal()).session() == session) {
                stopSteering(agent.self);
            }
        }
    }

    private void setGoal(Entity creature, Goal goal) {
        var agent = byId.get(creature.id());
        replaceGoal(agent, goal);
        schedule(agent, clock.now());
    }

    public boolean isSteeringAny() {
        return !steered.isEmpty();
    }

    public void onHit(Hit hit) {
        var agent = byId.get(hit.victim().id());
        if (agent != null && hit.victim().isAlive()) {
            agent.onHurt(hit);
            schedule(agent, clock.now());
        }
    }

    /**
     * Wakes the sleeping creatures in newly subscribed regions, and the placed creatures when the space gets its first
     * player or watcher.
     */
    public void onInterestChanged(Interest.Delta news, boolean spaceIsAttended) {
        for (int i = 0; i < news.regions().size(); i++) {
            context.entities()
                    .inRegion(news.regions().getLong(i), EntityKind.CREATURE)
                    .forEach(this::wakeIfAsleep);
        }
        boolean newlyAttended = spaceIsAttended && !hasAudience;
        hasAudience = spaceIsAttended;
        if (newlyAttended) {
            context.entities().all().forEach(this::wakeIfAsleep);
        }
    }

    /** Wakes sleeping creatures that have entered a subscribed region without walking, for example by falling. */
    public void onRegionCrossings(List<EntityChange> changes) {
        for (var change : changes) {
            if (change.fromRegion() != change.toRegion()) {
                wakeIfAsleep(change.entity());
            }
        }
    }

    /** Updates, in this tick, the awake creatures that have a goal whose condition reads one of these flags. */
    public void onFlagsSwitched(Set<String> flags, Collection<BehaviorDefinition> behaviors) {
        var affected = behaviors.stream()
                .filter(behavior ->
                        behavior.goals().stream().anyMatch(goal -> goal.when().readsAnyFlag(flags)))
                .map(BehaviorDefinition::name)
                .collect(Collectors.toSet());
        if (affected.isEmpty()) {
            return;
        }
        for (var agent : byId.values()) {
            if (!agent.asleep && affected.contains(agent.behavior.name())) {
                schedule(agent, clock.now());
            }
        }
    }

    private void wakeIfAsleep(Entity creature) {
        var agent = byId.get(creature.id());
        if (agent != null && agent.asleep && isAwake(creature)) {
            schedule(agent, clock.now());
        }
    }

    private boolean isAwake(Entity creature) {
        return creature.isInWorld()
                && (context.interest().isSubscribed(creature.region())
                        || creature.isSteered()
                        || creature.owner() != 0
                        || (hasAudience && creature.policy() == SpawnPolicy.PLACED));
    }

    private void schedule(ScheduledAgent agent, long tick) {
        if (tick < agent.wakeTick) {
            agent.wakeTick = tick;
            wakeTimers.add(tick, agent);
        }
    }

    /**
     * Updates the behaviors whose walk has ended or whose timer is due. Claims are only requested here and resolved
     * later, so running first gives no advantage.
     */
    public void wakeDue(List<WalkResult> walks) {
        resume(postponed, false);
        resume(costlyPostponed, true);
        walkPrefetcher.forEach(walks, this::onWalkEnded);
        for (ScheduledAgent agent; (agent = wakeTimers.poll(clock.now())) != null; ) {
            if (agent.wakeTick == wakeTimers.polledTick() && agent.self.isAlive()) {
                thinkOrPostpone(agent);
            }
        }
    }

    private void resume(ArrayDeque<ScheduledAgent> waiting, boolean costly) {
        while (!waiting.isEmpty() && account.tryBegin(costly)) {
            var agent = waiting.remove();
            agent.postponed = false;
            if (agent.self.isAlive()) {
                think(agent);
            }
        }
    }

    private void thinkOrPostpone(ScheduledAgent agent) {
        if (agent.postponed) {
            return;
        }
        if (account.tryBegin(agent.costly)) {
            think(agent);
        } else {
            agent.postponed = true;
            (agent.costly ? costlyPostponed : postponed).add(agent);
        }
    }

    /** Returns how many behavior updates are due and waiting for budget. */
    public int postponed() {
        return postponed.size() + costlyPostponed.size();
    }

    /** Returns how many wake-up timers are queued, including stale ones. */
    public int wakeTimers() {
        return wakeTimers.size();
    }

    private long prefetch(WalkResult walk) {
        var walker = walk.walker();
        var agent = byId.get(walker.id());
        var home = walker.home();
        return agent == null
                ? 0
                : agent.goal().prefetch()
                        + prefetchTables(agent)
                        + (home == null ? 0 : home.cell().x());
    }

    private long prefetchTables(ScheduledAgent agent) {
        return (agent.isWalking() ? 1 : 0) + context.threats().prefetch(agent.self);
    }

    private void onWalkEnded(WalkResult walk) {
        var agent = byId.get(walk.walker().id());
        if (agent != null) {
            agent.onWalkEnded(walk.reached());
            thinkOrPostpone(agent);
        }
    }

    private void think(ScheduledAgent agent) {
        long mark = account.mark();
        agent.beginUpdate();
        boolean wasAsleep = agent.asleep;
        agent.asleep = !isAwake(agent.self);
        if (!agent.asleep) {
            if (wasAsleep && !agent.isWalking()) {
                context.navigator().snapToGround(agent.self);
            }
            var before = agent.runningGoal();
            if (!agent.runGoal()) {
                stopSteering(agent.self);
            } else if (agent.runningGoal() != before) {
                logGoal(agent);
            }
        }
        schedule(agent, agent.endUpdate());
        runningCounts.recount(agent, agent.asleep || !agent.self.isInWorld() ? null : agent.runningName());
        agent.costly = account.charge(agent.costly, mark) > MAX_ORDINARY_NODES || Body.isLarge(agent.self.size());
    }

    /** Returns a short label for what controls a creature, for display to operators. */
    public String describe(Entity creature) {
        var agent = byId.get(creature.id());
        return agent == null
                ? "none"
                : creature.isSteered() ? "steered" : agent.behavior.name() + (agent.asleep ? ", asleep" : "");
    }

    /** Returns what a creature's goals are doing. No goal runs while it sleeps or is inside a container. */
    public GoalReport goalsOf(Entity creature) {
        var agent = awakeAgentOf(creature);
        return agent == null
                ? GoalReport.NONE
                : new GoalReport(
                        agent.describeRunning(),
                        agent.explainHigherGoals(),
                        context.threats().describe(creature));
    }

    /** Returns the name of a creature's running goal, or null if none is running. */
    public @Nullable String runningGoalOf(Entity creature) {
        var agent = awakeAgentOf(creature);
        return agent == null ? null : agent.runningName();
    }

    /** Returns the id of the entity at which a creature's running goal is aimed, or 0. */
    public long targetOf(Entity creature) {
        var agent = awakeAgentOf(creature);
        var goal = agent == null ? null : agent.runningGoal();
        return goal == null ? 0 : goal.targetId();
    }

    /** Returns how many creatures ran each goal at their last update, by the goal's name. */
    public Map<String, Integer> runningGoalCounts() {
        return runningCounts.byName();
    }

    private @Nullable ScheduledAgent awakeAgentOf(Entity creature) {
        var agent = byId.get(creature.id());
        return agent == null || agent.asleep || !creature.isInWorld() ? null : agent;
    }

    /** Returns a creature's latest changes of goal, oldest first. */
    public List<Trace.Entry> goalChangesOf(long creature) {
        return goalChanges.of(creature);
    }
}
