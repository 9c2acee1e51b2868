package dev.teem.server.bench;

import dev.teem.client.Point;

/**
 * A benchmark script that chases the nearest prey and kills at a fixed rate. It earns kill credit over time, and spends
 * one credit on each attack.
 */
final class Hunter implements Script {
    private static final double BLOCKS_A_SECOND = 7;
    private static final double STRIKING_BLOCKS = 3;
    private static final double COOLDOWN_SECONDS = 0.6;
    /** After a kill, the hunter stands still until it has this much credit, so that a pet can bring the drop. */
    private static final double KILLS_OWED_TO_SET_OUT = 0.6;
    /** The most credit that can build up, which limits how far the hunter catches up after a long chase. */
    private static final double MOST_KILLS_OWED = 3;

    private final Party party;
    private final boolean spots;
    private final Point start;
    private final double killsASecond;
    private double killsOwed;
    private double secondsSinceBlow;
    private long prey;
    private double yaw;

    /** @param head a head start from 0 to 1 toward the first kill, so that the hunters do not all attack at once */
    Hunter(Party party, boolean spots, Point start, double killsASecond, double head) {
        this.party = party;
        this.spots = spots;
        this.start = start;
        this.killsASecond = killsASecond;
        this.killsOwed = head - 2;
    }

    @Override
    public Point start() {
        return start;
    }

    @Override
    public boolean needsSurroundings() {
        return spots;
    }

    @Override
    public void act(Actor actor, double seconds) {
        if (spots) {
            party.seeThrough(actor.client().scope());
        }
        killsOwed = Math.min(MOST_KILLS_OWED, killsOwed + killsASecond * seconds);
        secondsSinceBlow += seconds;
        Point feet = actor.feet();
        Point target = party.find(prey).orElse(null);
        if (target == null) {
            party.letGo(prey);
            prey = party.choose(feet);
            actor.moveToward(feet, 0, yaw);
            return;
        }
        double distance = target.distanceTo(feet);
        yaw = Math.toDegrees(Math.atan2(target.x() - feet.x(), target.z() - feet.z()));
        boolean runs = killsOwed > KILLS_OWED_TO_SET_OUT && distance > STRIKING_BLOCKS / 2;
        actor.moveToward(target, runs ? BLOCKS_A_SECOND * seconds : 0, yaw);
        if (distance < STRIKING_BLOCKS && killsOwed >= 1 && secondsSinceBlow >= COOLDOWN_SECONDS) {
            strike(actor);
        }
    }

    // The future completes on this event loop, and a miss returns the credit.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void strike(Actor actor) {
        killsOwed--;
        secondsSinceBlow = 0;
        actor.client().attack(prey).whenComplete((reply, miss) -> killsOwed += miss == null ? 0 : 1);
    }
}
