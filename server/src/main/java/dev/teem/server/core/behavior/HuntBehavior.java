package dev.teem.server.core.behavior;

import dev.teem.server.core.interest.Subscriber;
import org.jspecify.annotations.Nullable;

/**
 * A behavior that chases and attacks the nearest player within range of the creature's senses, and otherwise wanders.
 */
final class HuntBehavior implements Behavior {
    private static final String ACTIVITY = "attack";
    private static final int MAX_NODES = 2500;

    private final WanderBehavior wander = new WanderBehavior();
    private final Pursuit pursuit = new Pursuit(true, MAX_NODES);
    private boolean chasing;

    @Override
    public void onAdded(Agent agent) {
        agent.setActivity(ACTIVITY, false);
    }

    @Override
    public void think(Agent agent) {
        var prey = preyOf(agent);
        if (prey == null) {
            stop(agent);
            wander.think(agent);
            agent.wakeIn(1);
            return;
        }
        chasing = true;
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
        if (chasing) {
            chasing = false;
            pursuit.reset();
            agent.setActivity(ACTIVITY, false);
        }
    }
}
