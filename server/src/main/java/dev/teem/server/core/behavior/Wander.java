package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;

/** A behavior that alternates between resting and walking straight toward a random nearby point. */
final class Wander implements Behavior {
    private static final int GOALS_TRIED = 4;
    private static final double LONGEST_RETRY_SECONDS = 2;

    private boolean restIsDue = true;
    private long restEndTick;
    private int failures;

    /** How many walks the creature has started or failed to start. */
    private int outings;

    @Override
    public void think(Mind mind) {
        if (mind.isWalking() || mind.self.archetype().roam() == 0) {
            return;
        }
        var dice = mind.dice("wander");
        if (restIsDue) {
            restIsDue = false;
            restEndTick = mind.now() + dice.roll(mind.self.archetype().restTicks());
        }
        if (mind.now() >= restEndTick) {
            outings++;
            restIsDue = setOut(mind, dice);
            failures = restIsDue ? 0 : Math.min(failures + 1, 16);
            restEndTick = Math.min(mind.now() + (1L << failures) / 2, mind.in(LONGEST_RETRY_SECONDS));
        }
        if (!restIsDue) {
            mind.wakeAt(restEndTick);
        }
    }

    int outings() {
        return outings;
    }

    private static boolean setOut(Mind mind, Dice dice) {
        var feet = mind.feet();
        var home = mind.self.home();
        int roam = Position.units(mind.self.archetype().roam());
        if (home != null && !home.allows(feet)) {
            return mind.around.navigator().stroll(mind.self, toward(feet, Position.floorOf(home.cell()), roam));
        }
        for (int i = 0; i < GOALS_TRIED; i++) {
            var goal =
                    within(feet, home == null ? roam : (int) Math.min(roam, 2L * home.leash() * Position.BLOCK), dice);
            if ((home == null || home.allows(goal))
                    && mind.around.despawns().isSafeGoal(mind.self, goal)
                    && mind.around.navigator().stroll(mind.self, goal)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a uniformly random point within a horizontal radius, given in position units. */
    private static Position within(Position middle, int radius, Dice dice) {
        while (true) {
            long dx = dice.between(-radius, radius);
            long dz = dice.between(-radius, radius);
            if (dx * dx + dz * dz <= (long) radius * radius) {
                return middle.plus((int) dx, 0, (int) dz);
            }
        }
    }

    private static Position toward(Position from, Position to, int most) {
        double share = Math.min(1, most / (from.groundDistance(to) * Position.BLOCK));
        return from.plus((int) (share * ((double) to.x() - from.x())), 0, (int) (share * ((double) to.z() - from.z())));
    }
}
