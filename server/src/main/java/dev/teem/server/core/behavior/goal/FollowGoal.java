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

    private static final int MAX_NODES = 2500;

    /** How long a herd member leaves its lower goals to run after it has found no way to its leader. */
    private static final double GIVE_UP_SECONDS = 10;

    private final double within;
    private final Pursuit herdPursuit = new Pursuit(true, MAX_NODES);
    private final OwnerPursuit ownerPursuit = new OwnerPursuit();

    /** The creature's owner or the oldest of its herd, as of the last update. */
    private @Nullable Entity leader;

    private boolean running;
    private long retryTick;

    FollowGoal(GoalDefinition definition) {
        within = definition.get(WITHIN);
    }

    @Override
    public boolean canRun(Agent agent) {
        leader = agent.self.owner() != 0
                ? agent.context.entities().find(agent.self.owner())
                : agent.context.population().herds().leaderOf(agent.self);
        if (leader == null) {
            return false;
        }
        agent.wakeIn(1);
        // A walk that has begun is finished. Otherwise the creature would start and stop at the edge of the distance.
        return agent.now() >= retryTick
                && ((running && agent.self.arrivalTick() > agent.now())
                        || !agent.feet()
                                .isWithin(Math.max(within, closestApproach(agent)), leader.positionAt(agent.now())));
    }

    @Override
    public void run(Agent agent) {
        running = true;
        var target = requireNonNull(leader);
        double arriveWithin = Math.max(within / 2, closestApproach(agent));
        agent.wakeIn(0.5);
        if (target.id() == agent.self.owner()) {
            ownerPursuit.follow(agent, target, arriveWithin);
        } else if (!herdPursuit.follow(agent, target.positionAt(agent.now()), arriveWithin)) {
            retryTick = agent.tickAfter(GIVE_UP_SECONDS);
        }
    }

    /** Returns the least distance to the leader that leaves room for both bodies, in blocks. */
    private double closestApproach(Agent agent) {
        return agent.distanceForGap(requireNonNull(leader).size().widthInBlocks() / 2);
    }

    @Override
    public void stop(Agent agent) {
        running = false;
        herdPursuit.reset();
        ownerPursuit.reset();
    }

    @Override
    public long targetId() {
        return leader == null ? 0 : leader.id();
    }

    @Override
    public String describe(Agent agent) {
        return "catching up with " + leader;
    }

    @Override
    public String whyNotRunning(Agent agent) {
        if (leader == null) {
            return "it has no owner here, and no older member of its herd";
        }
        return agent.now() < retryTick ? "it found no way to " + leader : "it is near enough to " + leader;
    }
}
