package dev.teem.server.core.population.director;

import java.util.List;

/**
 * The pacing state that a {@link Director}, which sends waves of creatures, keeps for one group of nearby players: the
 * current phase, the intensity and the next wave. Intensity runs from 0 to 1, and says how hard the players are
 * pressed.
 */
public final class PacingCycle {
    /**
     * The phases, in order. Waves start only in {@code BUILD_UP}, which lasts until the intensity reaches the
     * director's peak. {@code SUSTAIN} lasts for a rolled time, {@code FADE} until the intensity is below the peak, and
     * {@code RELAX} for a rolled time, after which the cycle repeats.
     */
    public enum Phase {
        BUILD_UP,
        SUSTAIN,
        FADE,
        RELAX
    }

    List<Long> players = List.of();
    Phase phase = Phase.BUILD_UP;
    long phaseEndTick;
    long nextWaveTick;

    /**
     * How many creatures of the current wave are not queued yet. The director keeps trying until
     * {@link #waveDeadlineTick}.
     */
    int waveRemaining;

    long waveDeadlineTick;
    double intensity;

    PacingCycle(long now) {
        nextWaveTick = now;
    }

    /**
     * Returns a copy for players who have left the group. The unspawned part of the current wave stays with the
     * original group.
     */
    PacingCycle split() {
        var copy = new PacingCycle(nextWaveTick);
        copy.phase = phase;
        copy.phaseEndTick = phaseEndTick;
        return copy;
    }

    public List<Long> players() {
        return players;
    }

    public Phase phase() {
        return phase;
    }

    /** Returns the highest intensity among the group's players. */
    public double intensity() {
        return intensity;
    }
}
