package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.fight.EvadeGoal;
import dev.teem.server.core.behavior.fight.Fight;
import dev.teem.server.core.behavior.perception.Perception;
import dev.teem.server.core.behavior.threat.ThreatSystem;
import dev.teem.server.core.behavior.threat.ThreatTable;
import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/**
 * The {@code attack} goal. It picks the target of a {@link Fight}: whoever the creature has the most threat on, or else
 * the nearest enemy that it notices. It also starts the creature {@linkplain EvadeGoal evading} when it is struck from
 * where it cannot strike back.
 */
final class AttackGoal implements Goal {
    enum Targets {
        /** Those that the creature has threat on, and the enemies that it notices. */
        ENEMIES,
        /** Only those that the creature has threat on. */
        ATTACKERS
    }

    static final GoalParameter<Targets> TARGETS = GoalParameter.choice(
            "targets", Targets.ENEMIES, "Whether it starts fights with enemies, or only fights back.");
    static final GoalParameter<Double> KEEP_AWAY = GoalParameter.number(
            "keep_away", 0, 4096, 0, "It backs off from a target that is nearer than this many blocks.");
    static final GoalParameter<Boolean> NEEDS_SIGHT =
            GoalParameter.flag("needs_sight", true, "Whether it must see an enemy to notice it.");
    static final GoalType TYPE = GoalType.of(
            ThreatSystem.ATTACK_GOAL,
            "Closes to its reach and strikes along a clear line.",
            TARGETS,
            KEEP_AWAY,
            NEEDS_SIGHT);

    private static final double LOOK_INTERVAL_SECONDS = 1;

    private final Targets targets;
    private final double keepAway;
    private final boolean needsSight;

    /** The enemy that the creature has noticed. It stays the target out of sight, but not beyond the senses. */
    private @Nullable Entity noticed;
    /** The target that {@link #canRun} last chose. */
    private @Nullable Entity target;

    private @Nullable Fight fight;
    private long nextLookTick;

    AttackGoal(GoalDefinition definition) {
        targets = definition.get(TARGETS);
        keepAway = definition.get(KEEP_AWAY);
        needsSight = definition.get(NEEDS_SIGHT);
    }

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(Fight.ACTIVITY, false);
        agent.setActivity(EvadeGoal.ACTIVITY, false);
    }

    @Override
    public boolean canRun(Agent agent) {
        target = agent.context.threats().selectTarget(agent.self);
        noticed = target == null && targets == Targets.ENEMIES ? notice(agent) : null;
        target = target == null ? noticed : target;
        return target != null;
    }

    private @Nullable Entity notice(Agent agent) {
        var self = agent.self;
        var kept = noticed != null && isStillNoticed(agent, noticed) ? noticed : null;
        if (kept != null && (agent.now() < nextLookTick || (fight != null && fight.isStriking()))) {
            return kept;
        }
        var perception = agent.context.perception();
        if (!perception.mayNotice(self, Perception.Kind.ENEMY)) {
            return null;
        }
        nextLookTick = agent.tickAfter(LOOK_INTERVAL_SECONDS);
        agent.wakeAt(nextLookTick);
        var nearest = perception.nearest(self, Perception.Kind.ENEMY, needsSight, enemy -> mayPursue(agent, enemy));
        return nearest == null || (kept != null && !isNearer(agent, nearest, kept)) ? kept : nearest;
    }

    private static boolean isNearer(Agent agent, Entity one, Entity other) {
        var feet = agent.feet();
        return feet.distanceSquared(one.positionAt(agent.now())) < feet.distanceSquared(other.positionAt(agent.now()));
    }

    private static boolean isStillNoticed(Agent agent, Entity enemy) {
        return enemy.isAlive()
                && enemy.isInWorld()
                && agent.feet().isWithin(agent.self.archetype().senses(), enemy.positionAt(agent.now()))
                && agent.context.perception().isEnemy(agent.self, enemy)
                && mayPursue(agent, enemy);
    }

    /** A creature starts no fight with an enemy that is outside its leash, unless it can strike from where it is. */
    private static boolean mayPursue(Agent agent, Entity enemy) {
        var home = agent.self.home();
        var combat = agent.context.combat();
        return combat.mayAttack(agent.self, enemy)
                && !combat.isEvading(enemy)
                && (home == null
                        || home.allows(enemy.positionAt(agent.now()))
                        || agent.context.reach().reaches(agent.self, enemy));
    }

    @Override
    public void run(Agent agent) {
        var target = requireNonNull(this.target);
        if (fight == null || fight.target() != target) {
            if (fight != null) {
                fight.end(agent);
            }
            fight = new Fight(target, keepAway, true);
        }
        fight.update(agent);
        var threat = agent.context.threats().tableOf(agent.self);
        if (threat != null && agent.self.archetype().combat().evades()) {
            evadeIfHelpless(agent, fight, threat);
        }
    }

    private static void evadeIfHelpless(Agent agent, Fight fight, ThreatTable threat) {
        boolean blocked = fight.isBlocked(agent);
        if (!blocked && fight.hasWay()) {
            threat.markAnswered();
        }
        long since = threat.unansweredSinceTick();
        if (since == Long.MAX_VALUE) {
            return;
        }
        long evadeTick = since + agent.context.clock().secondsToTicks(EvadeGoal.AFTER_SECONDS);
        if (agent.now() < evadeTick) {
            agent.wakeAt(evadeTick);
        } else if (blocked) {
            agent.overrideWith(new EvadeGoal(fight.target().positionAt(agent.now())));
        }
    }

    @Override
    public void stop(Agent agent) {
        if (fight != null) {
            fight.end(agent);
        }
        fight = null;
        noticed = null;
        target = null;
    }

    @Override
    public long targetId() {
        return fight == null ? 0 : fight.target().id();
    }

    @Override
    public long prefetch() {
        return fight == null ? 0 : fight.prefetch();
    }

    @Override
    public String describe(Agent agent) {
        return fight == null ? "about to attack" : fight.describe();
    }

    @Override
    public String whyNotRunning(Agent agent) {
        return targets == Targets.ENEMIES ? "it has no threat and notices no enemy" : "it has no threat";
    }
}
