package dev.teem.server.core.behavior.goal;

import static java.util.Objects.requireNonNull;

import dev.teem.content.GoalDefinition;
import dev.teem.content.GoalParameter;
import dev.teem.content.GoalType;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;
import dev.teem.server.core.behavior.agent.Pursuit;
import dev.teem.server.core.interest.Subscriber;
import org.jspecify.annotations.Nullable;

/** The {@code attack} goal: chases and attacks the nearest player within range of the creature's senses. */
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
            "attack", "Closes to its reach and strikes along a clear line.", TARGETS, KEEP_AWAY, NEEDS_SIGHT);

    private static final String ACTIVITY = "attack";
    private static final int MAX_NODES = 2500;

    private final Pursuit pursuit = new Pursuit(true, MAX_NODES);
    private @Nullable Subscriber prey;

    AttackGoal(GoalDefinition definition) {}

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public boolean canRun(Agent agent) {
        prey = preyOf(agent);
        agent.wakeIn(1);
        return prey != null;
    }

    @Override
    public void run(Agent agent) {
        var prey = requireNonNull(this.prey);
        var reach = agent.context.reach();
        long stepsBefore = reach.raySteps();
        boolean inReach = reach.reaches(agent.self, prey.player()) && reach.hasClearLine(agent.self, prey.player());
        agent.countExamined(reach.raySteps() - stepsBefore);
        agent.setActivity(ACTIVITY, inReach);
        if (!inReach) {
            pursuit.follow(agent, prey.feet(), agent.distanceForGap(1));
        } else if (agent.context.combat().isReady(agent.self)) {
            agent.halt();
            agent.context.combat().attack(agent.self, prey.player());
        }
        agent.wakeIn(0.25);
    }

    private static @Nullable Subscriber preyOf(Agent agent) {
        var home = agent.self.home();
        var players = agent.context
                .interest()
                .within(agent.feet(), agent.self.archetype().senses());
        agent.countExamined(players.size());
        for (var player : players) {
            if (player.player().isAlive()
                    && !agent.context.combat().petMustSpare(agent.self, player.player())
                    && (home == null
                            || home.allows(player.feet())
                            || agent.context.reach().reaches(agent.self, player.player()))) {
                return player;
            }
        }
        return null;
    }

    @Override
    public void stop(Agent agent) {
        pursuit.reset();
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public String describe(Agent agent) {
        return "attacking " + (prey == null ? "nobody" : prey.player());
    }

    @Override
    public String whyNotRunning(Agent agent) {
        return "it notices no enemy";
    }
}
