package dev.teem.server.core.reservation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * All the requests that one holder made in one tick for the same action and claim key. They are resolved as one
 * request, with the highest score and the longest lease among them, and all get the same outcome. Their order therefore
 * does not matter.
 */
record Ask(Action action, long holder, ClaimKey key, int score, int ttlTicks, List<Request> requests) {
    /** The order in which competing claims win: highest score first, then by holder id and key. */
    static final Comparator<Ask> BEST_FIRST = Comparator.comparingInt(Ask::score)
            .reversed()
            .thenComparingLong(Ask::holder)
            .thenComparing(Ask::key);

    /** Merges the requests for one action. The result is sorted by holder and key. */
    static List<Ask> gather(Action action, List<Request> posted) {
        var alike = new TreeMap<Request, List<Request>>(
                Comparator.comparingLong(Request::holder).thenComparing(Request::key));
        for (var request : posted) {
            if (request.action() == action) {
                alike.computeIfAbsent(request, unused -> new ArrayList<>(1)).add(request);
            }
        }
        return alike.values().stream().map(Ask::of).toList();
    }

    private static Ask of(List<Request> alike) {
        int score = Integer.MIN_VALUE;
        int ttlTicks = 0;
        for (var request : alike) {
            score = Math.max(score, request.score());
            ttlTicks = Math.max(ttlTicks, request.ttlTicks());
        }
        var first = alike.get(0);
        return new Ask(first.action(), first.holder(), first.key(), score, ttlTicks, alike);
    }
}
