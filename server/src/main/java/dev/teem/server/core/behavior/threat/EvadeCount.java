package dev.teem.server.core.behavior.threat;

/** Counts how often the creatures of all spaces have begun to evade since the server started. */
public final class EvadeCount {
    private long total;

    void add() {
        total++;
    }

    public long total() {
        return total;
    }
}
