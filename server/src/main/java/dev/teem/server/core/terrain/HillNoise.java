package dev.teem.server.core.terrain;

import dev.teem.content.TerrainDefinition.Hills;
import dev.teem.server.core.base.SeededRandom;

/**
 * The height function of {@code hills} terrain: four octaves of gradient noise, each rotated against the previous one
 * so that no grid shows. It uses only operations that Java rounds identically on every machine. Saved worlds store only
 * their edits, so its results must never change.
 */
final class HillNoise {
    private static final int OCTAVES = 4;

    /**
     * The weight of each octave relative to the previous one. It is under a half, so that finer octaves add less slope
     * and the hills stay walkable.
     */
    private static final double GAIN = 0.4;

    /** Scales the sum of the octaves, which is seldom far from 0, so that it spans the whole amplitude. */
    private static final double STRETCH = 1.35;

    /** The sines of 16 evenly spaced angles. The cosine of an angle is four entries further on. */
    private static final double[] SINES = {
        0, 0.3827, 0.7071, 0.9239, 1, 0.9239, 0.7071, 0.3827, 0, -0.3827, -0.7071, -0.9239, -1, -0.9239, -0.7071,
        -0.3827
    };

    private final Hills hills;
    private final long seed;

    HillNoise(Hills hills, long seed) {
        this.hills = hills;
        this.seed = seed;
    }

    /** Returns the height of the ground, which is solid below this y. */
    int heightAt(int x, int z) {
        double u = (double) x / hills.scale();
        double v = (double) z / hills.scale();
        double weight = STRETCH;
        double sum = 0;
        for (int octave = 0; octave < OCTAVES; octave++) {
            // The offsets keep the origin off the lattice, where every seed would give the same height.
            double turned = 0.8 * u - 0.6 * v + 0.37;
            v = 0.6 * u + 0.8 * v + 0.61;
            u = turned;
            sum += weight * noise(SeededRandom.hash(seed, octave), u, v);
            weight *= GAIN;
            u *= 2;
            v *= 2;
        }
        double clamped = Math.max(-1, Math.min(1, sum));
        double rounded = clamped * (1.5 - 0.5 * clamped * clamped);
        return (int) Math.max(0, Math.min(Column.HEIGHT, hills.height() + Math.round(rounded * hills.amplitude())));
    }

    private static double noise(long seed, double u, double v) {
        long i = (long) Math.floor(u);
        long j = (long) Math.floor(v);
        double du = u - (double) i;
        double dv = v - (double) j;
        double near = blend(slope(seed, i, j, du, dv), slope(seed, i + 1, j, du - 1, dv), du);
        double far = blend(slope(seed, i, j + 1, du, dv - 1), slope(seed, i + 1, j + 1, du - 1, dv - 1), du);
        return blend(near, far, dv);
    }

    private static double slope(long seed, long i, long j, double du, double dv) {
        int direction = (int) (SeededRandom.hash(seed, (i << 32) + j) >>> 60);
        return SINES[direction] * du + SINES[(direction + 4) & 15] * dv;
    }

    private static double blend(double a, double b, double t) {
        return a + (b - a) * t * t * t * (t * (t * 6 - 15) + 10);
    }
}
