package dev.teem.server.core.universe;

import java.util.List;

/**
 * The galaxies, sectors and orbital systems that one square ring around the universe's center crosses. It is recorded
 * for the report of a search for a place to settle a player.
 *
 * @param ring the ring's radius, in universe units
 * @param candidates the number of systems that the ring itself crosses, settled or not
 */
public record RingReport(int ring, Touched galaxies, Touched sectors, long candidates) {
    static final int NAMES_KEPT = 4;

    /** How many galaxies or sectors the ring touches, and the names of the first few. */
    public record Touched(long count, List<String> firstNames) {
        public Touched {
            firstNames = List.copyOf(firstNames);
        }

        public String describe() {
            String more = count > firstNames.size() ? ", ..." : "";
            return count == 0 ? "0" : count + " (" + String.join(", ", firstNames) + more + ")";
        }
    }

    public String describe() {
        return "ring " + ring + ": galaxies touched " + galaxies.describe() + "; sectors touched " + sectors.describe()
                + "; candidates " + candidates;
    }
}
