package dev.teem.server.core.population;

import java.util.List;

/** One round of a director's phases, shared by players who are near each other. */
public final class Cycle {
    /** The phases, in order. */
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

    /** How many of the current wave are still to be placed, and until when that is tried. */
    int owed;

    long owedUntilTick;
    double intensity;

    Cycle(long now) {
        nextWaveTick = now;
    }

    /** The cycle of players who walk away from the others. The rest of a wave stays with those. */
    Cycle split() {
        var copy = new Cycle(nextWaveTick);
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

    /** The highest of its players'. */
    public double intensity() {
        return intensity;
    }

    public long nextWaveTick() {
        return nextWaveTick;
    }
}
