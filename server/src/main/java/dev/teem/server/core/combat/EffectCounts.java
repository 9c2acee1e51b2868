package dev.teem.server.core.combat;

/** Counts how often a timed effect has been started or restarted since the server started, over all spaces. */
public final class EffectCounts {
    private long applied;

    public long applied() {
        return applied;
    }

    void countApplied() {
        applied++;
    }
}
