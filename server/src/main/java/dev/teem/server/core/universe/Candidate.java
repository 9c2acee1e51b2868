package dev.teem.server.core.universe;

/**
 * A system that a ring crosses, with its holdings when they were last looked at. The lowest is the best choice.
 * Holdings are never given up, so a candidate can only have got worse since.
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
