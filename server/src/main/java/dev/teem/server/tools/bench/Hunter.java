package dev.teem.server.tools.bench;

import dev.teem.client.Point;

/**
 * A benchmark script that chases the nearest prey and kills at a fixed rate. It earns kill credit over time, and spends
 * one credit on each attack.
 */
final class Hunter implements Script {
    private static final double BLOCKS_PER_SECOND = 7;
    private static final double ATTACK_RANGE_BLOCKS = 3;
    private static final double PROGRESS_BLOCKS = 0.5;
    private static final double COOLDOWN_SECONDS = 0.6;
    /** After a kill, the hunter stands still until it has this much credit, so that a pet can bring the drop. */
    private static final double KILL_CREDIT_TO_CHASE = 0.6;
    /** The most credit that can build up, which limits how far the hunter catches up after a long chase. */
    private static final double MAX_KILL_CREDIT = 3;

    private final HuntingParty party;
    private final boolean isSpotter;
    private final Point start;
    private final double killsPerSecond;
    private final double patienceSeconds;
    private double secondsWithoutProgress;
    private double closestBlocks;
    private double killCredit;
    private double secondsSinceAttack;
    private long prey;
    private double yaw;

    /**
     * @param headStart a head start from 0 to 1 toward the first kill, so that the hunters do not all attack at once
     * @param patienceSeconds how long the hunter chases a creature without coming nearer, before turning to another
     */
    Hunter(
            HuntingParty party,
            boolean isSpotter,
            Point start,
            double killsPerSecond,
            double headStart,
            double patienceSeconds) {
        this.patienceSeconds = patienceSeconds;
        this.party = party;
        this.isSpotter = isSpotter;
        this.start = start;
        this.killsPerSecond = killsPerSecond;
        this.killCredit = headStart - 2;
    }

    @Override
    public Point start() {
        return start;
    }

    @Override
    public boolean needsSurroundings() {
        return isSpotter;
    }

    @Override
    public void step(BenchClient benchClient, double seconds) {
        if (isSpotter) {
            party.useScope(benchClient.client().scope());
        }
        killCredit = Math.min(MAX_KILL_CREDIT, killCredit + killsPerSecond * seconds);
        secondsSinceAttack += seconds;
        Point feet = benchClient.feet();
        Point target = party.find(prey).orElse(null);
        if (target == null || secondsWithoutProgress > patienceSeconds) {
            if (target == null) {
                party.releaseTarget(prey);
            } else {
                party.abandonTarget(prey);
            }
            prey = party.chooseTarget(feet);
            secondsWithoutProgress = 0;
            closestBlocks = Double.POSITIVE_INFINITY;
            benchClient.moveToward(feet, 0, yaw);
            return;
        }
        double distance = target.distanceTo(feet);
        yaw = Math.toDegrees(Math.atan2(target.x() - feet.x(), target.z() - feet.z()));
        boolean runs = killCredit > KILL_CREDIT_TO_CHASE && distance > ATTACK_RANGE_BLOCKS / 2;
        if (killCredit < 1 || distance < closestBlocks - PROGRESS_BLOCKS) {
            closestBlocks = distance;
            secondsWithoutProgress = 0;
        } else {
            secondsWithoutProgress += seconds;
        }
        benchClient.moveToward(target, runs ? BLOCKS_PER_SECOND * seconds : 0, yaw);
        if (distance < ATTACK_RANGE_BLOCKS
                && killCredit >= 1
                && secondsSinceAttack >= COOLDOWN_SECONDS
                && party.isInTheOpen(feet, target)) {
            attack(benchClient);
        }
    }

    // The future completes on this event loop, and a miss returns the credit.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void attack(BenchClient benchClient) {
        killCredit--;
        secondsSinceAttack = 0;
        benchClient.client().attack(prey).whenComplete((reply, miss) -> killCredit += miss == null ? 0 : 1);
    }
}
