package dev.teem.server.bench;

import dev.teem.client.Point;

/** Runs down the nearest prey, and strikes whenever it is owed a kill, so that the kills keep to a rate. */
final class Hunter implements Script {
    private static final double BLOCKS_A_SECOND = 7;
    private static final double STRIKING_BLOCKS = 3;
    private static final double COOLDOWN_SECONDS = 0.6;
    /** After a kill it stands until then, for a pet to bring the drop. */
    private static final double KILLS_OWED_TO_SET_OUT = 0.6;
    /** What a long chase may be made up by. */
    private static final double MOST_KILLS_OWED = 3;

    private final Party party;
    private final boolean spots;
    private final Point start;
    private final double killsASecond;
    private double killsOwed;
    private double secondsSinceBlow;
    private long prey;
    private double yaw;

    /** @param head from 0 to 1: how far it is toward its first kill, so that not all strike together */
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

    @SuppressWarnings("FutureReturnValueIgnored") // It completes on this event loop, and a miss is owed again.
    private void strike(Actor actor) {
        killsOwed--;
        secondsSinceBlow = 0;
        actor.client().attack(prey).whenComplete((reply, miss) -> killsOwed += miss == null ? 0 : 1);
    }
}
