package dev.teem.server.core.population.search;

import dev.teem.server.core.base.SeededRandom;

/**
 * Yields each number below a bound once, in a seeded random order. It uses a small Feistel network, so it needs no
 * table.
 */
final class RandomPermutation {
    private static final int ROUNDS = 4;

    private final long size;
    private final int halfBits;
    private long seed;
    private long drawn;

    RandomPermutation(long size, long seed) {
        this.size = size;
        this.seed = seed;
        this.halfBits = Math.max(1, (65 - Long.numberOfLeadingZeros(size - 1)) / 2);
    }

    /** Returns the next number. After the last number the sequence restarts in a new order. */
    long next() {
        if (drawn == size) {
            drawn = 0;
            seed = SeededRandom.hash(seed, size);
        }
        long number = drawn++;
        do {
            number = permute(number);
        } while (number >= size);
        return number;
    }

    private long permute(long number) {
        long mask = (1L << halfBits) - 1;
        long left = number >>> halfBits;
        long right = number & mask;
        for (int round = 0; round < ROUNDS; round++) {
            long mixed = left ^ (SeededRandom.hash(seed + round, right) & mask);
            left = right;
            right = mixed;
        }
        return left << halfBits | right;
    }
}
