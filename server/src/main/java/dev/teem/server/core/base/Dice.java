package dev.teem.server.core.base;

import dev.teem.content.Range;

/**
 * Random numbers that follow from a seed, a purpose, an id and a tick alone, so that no decision depends on which
 * others were made before it. The generator is SplitMix64.
 */
public final class Dice {
    private static final long STEP = 0x9E3779B97F4A7C15L;

    private long state;

    public Dice(long seed, String purpose, long id, long tick) {
        // String.hashCode is fixed by the language, so it is the same on every JDK.
        state = hash(hash(hash(seed, purpose.hashCode()), id), tick);
    }

    /** Mixes two numbers. Saved worlds depend on it: it must never change. */
    public static long hash(long a, long b) {
        return scramble(scramble(a + STEP) ^ b);
    }

    public long nextLong() {
        state += STEP;
        return scramble(state);
    }

    /** From 0 up to, but not including, 1. */
    public double fraction() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    public boolean chance(double probability) {
        return fraction() < probability;
    }

    /** From 0 up to, but not including, the bound. */
    public long below(long bound) {
        return (nextLong() >>> 1) % bound;
    }

    /** Both ends included. */
    public int between(int min, int max) {
        return (int) (min + below((long) max - min + 1));
    }

    public int roll(Range range) {
        return between(range.min(), range.max());
    }

    private static long scramble(long bits) {
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
