package dev.teem.server.admin;

import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import java.util.HashSet;
import java.util.IdentityHashMap;

/**
 * Sums the {@link Tally} of all loaded spaces, for the metrics and the console. A space that is asleep (not being
 * ticked) cannot change, so its counts are cached. For the tick thread only.
 */
final class Tallies {
    private record Asleep(long lastAttendedTick, Tally tally) {}

    private final IdentityHashMap<Space, Asleep> sleepers = new IdentityHashMap<>();

    Tally sum(Spaces spaces) {
        sleepers.keySet().removeIf(space -> !space.isLoaded());
        var awake = new HashSet<>(spaces.awake());
        var sum = new Tally();
        for (var space : spaces.loaded()) {
            sum.add(awake.contains(space) ? Tally.of(space) : ofSleeper(space));
        }
        return sum;
    }

    private Tally ofSleeper(Space space) {
        var known = sleepers.get(space);
        if (known == null || known.lastAttendedTick() != space.lastAttendedTick()) {
            known = new Asleep(space.lastAttendedTick(), Tally.of(space));
            sleepers.put(space, known);
        }
        return known.tally();
    }
}
