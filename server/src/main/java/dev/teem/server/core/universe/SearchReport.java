package dev.teem.server.core.universe;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one search for the orbital system of a new holding (a player's settlement) did, and why it ended as it did. The
 * console shows it.
 *
 * @param radius the radius of the spawn ring, the square around the universe's center on which the search began
 * @param ringsTried how many rings were tried; rings in empty space are skipped, unless the search begins on one
 * @param rings the first few rings that were tried, and the last
 * @param candidates summed over the rings tried, so a large system counts on each ring that crosses it
 * @param cellsTested the places for a system that were tested, which is part of the search's cost
 * @param footprintsTested the galaxies, sectors and index nodes that were tested, which is the rest of the cost
 * @param winner the chosen system, or null if no system had room
 * @param winnerHoldings the holdings that the chosen system had when it was chosen
 * @param player the name of the player who settled in that system, or "" if nobody did or the player has been deleted
 */
public record SearchReport(
        int radius,
        int ringsTried,
        List<RingReport> rings,
        long candidates,
        long cellsTested,
        long footprintsTested,
        @Nullable PlacementResult winner,
        int winnerHoldings,
        String player) {

    public SearchReport {
        rings = List.copyOf(rings);
    }

    SearchReport withPlayer(String name) {
        return new SearchReport(
                radius, ringsTried, rings, candidates, cellsTested, footprintsTested, winner, winnerHoldings, name);
    }

    /** Explains why the winning system was chosen, or why there was none. */
    public String why() {
        if (winner == null) {
            return "no system has room";
        }
        if (winnerHoldings > 0) {
            return "no candidate was free; it had the fewest holdings (" + winnerHoldings
                    + "), and the lowest hash among those with as few";
        }
        String won = "it was the free candidate with the lowest hash on ring " + winner.ring();
        return ringsTried == 1 ? won : won + ", and no earlier ring had a free one";
    }

    /** The whole report, as lines for a console. */
    public List<String> describe() {
        var lines = new ArrayList<String>();
        lines.add((winner == null ? "No winner" : winner.system().id() + " won") + ": " + why());
        lines.add("  from radius " + radius + ": rings tried " + ringsTried + "; candidates " + candidates
                + "; cells tested " + cellsTested + "; footprints tested " + footprintsTested);
        rings.forEach(ring -> lines.add("  " + ring.describe()));
        if (ringsTried > rings.size()) {
            lines.add(lines.size() - 1, "  rings not shown: " + (ringsTried - rings.size()));
        }
        return lines;
    }
}
