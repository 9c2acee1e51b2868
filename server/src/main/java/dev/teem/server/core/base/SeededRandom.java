package dev.teem.server.core.base;

import dev.teem.content.Range;

/**
 * A deterministic random number generator (SplitMix64). Its sequence depends only on a seed, a purpose, an id and a
 * tick, so no random decision depends on which other decisions were made before it.
 */
public final class SeededRandom {
    private static final long STEP = 0x9E3779B97F4A7C15L;

    private long state;

    public SeededRandom(long seed, String purpose, long id, long tick) {
        // String.hashCode is fixed by the language, so it is the same on every JDK.
        state = hash(hash(hash(seed, purpose.hashCode()), id), tick);
    }

    /** Hashes two numbers into one. Saved worlds depend on this function, so it must never change. */
    public static long hash(long a, long b) {
        return scramble(scramble(a + STEP) ^ b);
    }

    public long nextLong() {
        state += STEP;
        return scramble(state);
    }

    /** Returns a number from 0 (inclusive) to 1 (exclusive). */
    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    public boolean chance(double probability) {
        return nextDouble() < probability;
    }

    /** Returns a number from 0 (inclusive) to {@code bound} (exclusive). */
    public long nextLongBelow(long bound) {
        return (nextLong() >>> 1) % bound;
    }

    /** Returns a number from {@code min} to {@code max}, both inclusive. */
    public int nextIntBetween(int min, int max) {
        return (int) (min + nextLongBelow((long) max - min + 1));
    }

    public int roll(Range range) {
        return nextIntBetween(range.min(), range.max());
    }

    private static long scramble(long bits) {
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
