package dev.teem.server.core.behavior;

import dev.teem.server.core.interest.Subscriber;
import org.jspecify.annotations.Nullable;

/**
 * A behavior that chases and attacks the nearest player within range of the creature's senses, and otherwise wanders.
 */
final class Hunt implements Behavior {
    private static final String ACTIVITY = "attack";
    private static final int MAX_NODES = 2500;

    private final Wander wander = new Wander();
    private final Pursuit pursuit = new Pursuit(true, MAX_NODES);
    private boolean chasing;

    @Override
    public void begin(Mind mind) {
        mind.show(ACTIVITY, false);
    }

    @Override
    public void think(Mind mind) {
        var prey = preyOf(mind);
        if (prey == null) {
            stop(mind);
            wander.think(mind);
            mind.wakeIn(1);
            return;
        }
        chasing = true;
        var reach = mind.around.reach();
        long stepsBefore = reach.raySteps();
        boolean inReach = reach.reaches(mind.self, prey.player()) && reach.hasClearLine(mind.self, prey.player());
        mind.countExamined(reach.raySteps() - stepsBefore);
        mind.show(ACTIVITY, inReach);
        if (!inReach) {
            pursuit.follow(mind, prey.feet(), mind.besideBy(1));
        } else if (mind.around.combat().isReady(mind.self)) {
            mind.halt();
            mind.around.combat().attack(mind.self, prey.player());
        }
        mind.wakeIn(0.25);
    }

    private static @Nullable Subscriber preyOf(Mind mind) {
        var home = mind.self.home();
        var players =
                mind.around.interest().within(mind.feet(), mind.self.archetype().senses());
        mind.countExamined(players.size());
        for (var player : players) {
            if (player.player().isAlive()
                    && !mind.around.combat().spares(mind.self, player.player())
                    && (home == null
                            || home.allows(player.feet())
                            || mind.around.reach().reaches(mind.self, player.player()))) {
                return player;
            }
        }
        return null;
    }

    @Override
    public void stop(Mind mind) {
        if (chasing) {
            chasing = false;
            pursuit.forget();
            mind.show(ACTIVITY, false);
        }
    }
}
