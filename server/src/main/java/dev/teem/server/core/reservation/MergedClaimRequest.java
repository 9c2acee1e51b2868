package dev.teem.server.core.reservation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * All the requests that one entity made in one tick to acquire, to renew or to release its claim (reservation) on one
 * target. They are resolved as one request, with the highest score and the longest lease among them, and all get the
 * same outcome. Their order therefore does not matter.
 *
 * @param holder the id of the entity that asks
 * @param score the priority among competing claims; the highest wins
 * @param ttlTicks the lease: how long the claim lasts once it is granted or renewed
 */
record MergedClaimRequest(
        ClaimAction action, long holder, ClaimKey key, int score, int ttlTicks, List<ClaimRequest> requests) {
    /** The order in which competing claims win: highest score first, then by holder id and key. */
    static final Comparator<MergedClaimRequest> BEST_FIRST = Comparator.comparingInt(MergedClaimRequest::score)
            .reversed()
            .thenComparingLong(MergedClaimRequest::holder)
            .thenComparing(MergedClaimRequest::key);

    /** Merges the requests for one action. The result is sorted by holder and key. */
    static List<MergedClaimRequest> mergeAll(ClaimAction action, List<ClaimRequest> posted) {
        var alike = new TreeMap<ClaimRequest, List<ClaimRequest>>(
                Comparator.comparingLong(ClaimRequest::holder).thenComparing(ClaimRequest::key));
        for (var request : posted) {
            if (request.action() == action) {
                alike.computeIfAbsent(request, unused -> new ArrayList<>(1)).add(request);
            }
        }
        return alike.values().stream().map(MergedClaimRequest::of).toList();
    }

    private static MergedClaimRequest of(List<ClaimRequest> alike) {
        int score = Integer.MIN_VALUE;
        int ttlTicks = 0;
        for (var request : alike) {
            score = Math.max(score, request.score());
            ttlTicks = Math.max(ttlTicks, request.ttlTicks());
        }
        var first = alike.get(0);
        return new MergedClaimRequest(first.action(), first.holder(), first.key(), score, ttlTicks, alike);
    }
}
