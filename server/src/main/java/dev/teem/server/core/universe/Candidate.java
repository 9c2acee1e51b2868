package dev.teem.server.core.universe;

/**
 * An orbital system that a ring crosses, and so a possible place for a new holding (a player's settlement). Candidates
 * sort best first: fewest holdings, then lowest rank. {@code holdings} is the count when it was last checked. Holdings
 * are never removed, so a candidate can only have become worse since.
 */
record Candidate(long corner, long rank, int holdings) implements Comparable<Candidate> {
    boolean isFree() {
        return holdings == 0;
    }

    @Override
    public int compareTo(Candidate other) {
        return holdings == other.holdings ? Long.compare(rank, other.rank) : Integer.compare(holdings, other.holdings);
    }
}
