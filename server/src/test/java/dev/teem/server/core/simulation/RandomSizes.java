package dev.teem.server.core.simulation;

import java.util.Random;

/** Draws the sizes of one revision of the content: the usual ones, or some of them up to the limit that content has. */
final class RandomSizes {
    static final int MAX_BODY = 32;
    static final int MAX_REACH = 4096;
    static final int MAX_SPEED = 1_000_000;
    static final int MAX_WITHIN = 1024;
    static final int MAX_EXTENT = 4096;
    static final int MAX_HERD = 1000;
    static final int MAX_WAVE = 100_000;
    static final int MAX_STACK = 1_000_000;
    static final int MAX_HEADS = 1_000_000;
    static final int MAX_DISTANCE = 16_000_000;
    static final int MAX_COUNT = 1_000_000_000;
    static final int MAX_NAME = 64;

    private final boolean large;
    private final Random dice;

    RandomSizes(boolean large, long seed) {
        this.large = large;
        this.dice = new Random(seed);
    }

    /** In large content, a quarter of the sizes are at their limit, and a quarter are of any magnitude below it. */
    int upTo(int usual, int limit) {
        return switch (large ? dice.nextInt(4) : -1) {
            case 0 -> limit;
            case 1 -> (int) (usual * StrictMath.pow((double) limit / usual, dice.nextDouble()));
            default -> usual;
        };
    }
}
