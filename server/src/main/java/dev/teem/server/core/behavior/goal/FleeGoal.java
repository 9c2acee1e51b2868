package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.fight.RetreatPlanner;
import dev.teem.server.core.behavior.perception.Perception;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import org.jspecify.annotations.Nullable;

/**
 * The {@code flee} goal: runs away in short dashes. It has something to do for a while after a danger has hurt the
 * creature, or a predator or player that it runs from was within its senses.
 */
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
    private static final double DASH_BLOCKS = 12;
    private static final double LOOK_SECONDS = 1;
    private static final int MAX_NODES = 1000;

    /** How long the creature only dashes straight after a search has found no way round an obstacle. */
    private static final double SEARCH_RETRY_SECONDS = 2;

    private final Danger from;
    private final int lastsTicks;

    /** Where the danger last was, or null if the creature is calm. */
    private @Nullable Position dangerPlace;

    /** The id of the entity that the creature runs from, or 0 if the damage had no source. */
    private long dangerId;

    private long calmTick;
    private long searchRetryTick;

    /** Whether the current walk leads away from the danger, as opposed to being older than the last hit. */
    private boolean dashing;

    FleeGoal(GoalDefinition definition) {
        from = definition.get(FROM);
        lastsTicks = definition.get(LASTS_TICKS);
    }

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public void onHurt(Agent agent, Hit hit) {
        var attacker = agent.context.entities().find(hit.attacker());
        if (from == Danger.ATTACKERS || (attacker != null && isDanger(agent, attacker))) {
            startle(agent, attacker);
            dashing = false;
        }
    }

    private boolean isDanger(Agent agent, Entity other) {
        var combat = agent.context.combat();
        return from == Danger.PLAYERS
                ? other.isPlayer()
                : combat.sideOf(agent.self).hasPredator(combat.sideOf(other));
    }

    private void startle(Agent agent, @Nullable Entity danger) {
        dangerPlace = danger == null ? agent.feet() : danger.positionAt(agent.now());
        dangerId = danger == null ? 0 : danger.id();
        calmTick = agent.now() + lastsTicks;
    }

    @Override
    public boolean canRun(Agent agent) {
        if (from != Danger.ATTACKERS) {
            lookForDanger(agent);
        }
        return dangerPlace != null && (agent.now() < calmTick || (dashing && agent.isWalking()));
    }

    private void lookForDanger(Agent agent) {
        var perception = agent.context.perception();
        var kind = from == Danger.PLAYERS ? Perception.Kind.PLAYER : Perception.Kind.PREDATOR;
        if (perception.mayNotice(agent.self, kind)) {
            var danger = perception.nearest(agent.self, kind, false, other -> other.id() != agent.self.owner());
            if (danger != null) {
                startle(agent, danger);
            }
            agent.wakeIn(LOOK_SECONDS);
        }
    }

    @Override
    public void run(Agent agent) {
        agent.setActivity(ACTIVITY, true);
        if (!dashing) {
            agent.abandonWalk();
        } else if (agent.walkFailed()) {
            searchRetryTick = agent.tickAfter(SEARCH_RETRY_SECONDS);
        }
        if (!dashing || !agent.isWalking()) {
            dashing = dash(agent, requireNonNull(dangerPlace));
        }
        if (!dashing) {
            agent.wakeIn(0.5);
        }
    }

    /** Starts one dash: straight away if the way is open, else round the obstacle, else to the side. */
    private boolean dash(Agent agent, Position danger) {
        double away = RetreatPlanner.yawAwayFrom(agent, danger, "flee");
        if (agent.now() < searchRetryTick) {
            return RetreatPlanner.startAlong(agent, away, DASH_BLOCKS);
        }
        var feet = agent.feet();
        var ahead = RetreatPlanner.pointAlong(feet, away, DASH_BLOCKS);
        if (!agent.context.navigator().walkStraight(agent.self, ahead)
                || agent.self.destination().groundDistance(feet) < DASH_BLOCKS / 2) {
            agent.walk(new PathTarget(ahead, DASH_BLOCKS / 3, PathPriority.URGENT, true, MAX_NODES));
        }
        return true;
    }

    @Override
    public void stop(Agent agent) {
        dangerPlace = null;
        dashing = false;
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public long targetId() {
        return dangerId;
    }

    @Override
    public String describe(Agent agent) {
        var danger = agent.context.entities().find(dangerId);
        return danger == null ? "running from where it was hurt or startled" : "running from " + danger;
    }

    @Override
    public String whyNotRunning(Agent agent) {
        return switch (from) {
            case ATTACKERS -> "nothing has hurt it lately";
            case PREDATORS -> "it notices no predator";
            case PLAYERS -> "it notices no player";
        };
    }
}
