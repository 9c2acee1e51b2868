package dev.teem.server.core.reservation;

import dev.teem.server.core.entity.EntityStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A slow but plain implementation of the reservation rules, with which tests compare the real one. It scans every claim
 * on every tick.
 */
final class ReferenceReservations {
    record Posted(ClaimAction action, long holder, ClaimKey key, int score, int ttl) {}

    private record Pair(long holder, ClaimKey key) {}

    private record Denials(int count, long deniedTick, long askedTick) {}

    final List<ClaimLost> losses = new ArrayList<>();
    private final Map<Pair, Long> held = new HashMap<>();
    private final Map<Pair, Denials> denials = new HashMap<>();
    private final EntityStore entities;
    private final Set<String> buildings;
    private long now;

    ReferenceReservations(EntityStore entities, Set<String> buildings) {
        this.entities = entities;
        this.buildings = buildings;
    }

    List<Claim> all() {
        return held.entrySet().stream()
                .map(entry -> new Claim(entry.getKey().holder(), entry.getKey().key(), entry.getValue()))
                .sorted(Comparator.comparingLong(Claim::holder).thenComparing(Claim::key))
                .toList();
    }

    void remove(long id) {
        lose(pair -> pair.holder() == id, Outcome.LOST_HOLDER_GONE);
        denials.keySet().removeIf(pair -> pair.holder() == id);
    }

    Map<Posted, Outcome> resolve(long tick, List<Posted> requests) {
        now = tick;
        var outcomes = new HashMap<Posted, Outcome>();
        denials.values().removeIf(denied -> now - denied.askedTick() >= 60 * ReservationFixture.TICK_RATE);
        lose(pair -> !exists(pair.key()), Outcome.LOST_TARGET_GONE);
        lose(pair -> !isAlive(pair.holder()), Outcome.LOST_HOLDER_GONE);
        var open = new ArrayList<>(requests);
        open.removeIf(request -> !isAlive(request.holder()) || !exists(request.key()));
        requests.forEach(request -> outcomes.put(request, Outcome.DENIED_GONE));

        var renewed = new HashSet<Pair>();
        var releases = byPair(open, ClaimAction.RELEASE);
        releases.forEach((pair, alike) -> {
            var outcome = held.remove(pair) == null ? Outcome.DENIED_NOT_HELD : Outcome.RELEASED;
            alike.forEach(request -> outcomes.put(request, outcome));
        });
        byPair(open, ClaimAction.RENEW).forEach((pair, alike) -> {
            if (held.replace(pair, expiry(alike)) != null) {
                renewed.add(pair);
            }
            var outcome = renewed.contains(pair) ? Outcome.RENEWED : Outcome.DENIED_NOT_HELD;
            alike.forEach(request -> outcomes.put(request, outcome));
        });
        lose(pair -> held.get(pair) <= now, Outcome.LOST_EXPIRED);
        var claims = byPair(open, ClaimAction.CLAIM);
        var before = Set.copyOf(held.keySet());
        var newcomers = new ArrayList<Pair>();
        claims.forEach((pair, alike) -> {
            denials.computeIfPresent(pair, (same, was) -> new Denials(was.count(), was.deniedTick(), now));
            if (before.contains(pair)) {
                held.put(pair, Math.max(expiry(alike), renewed.contains(pair) ? held.get(pair) : 0));
                alike.forEach(request -> outcomes.put(request, Outcome.RENEWED));
            } else {
                newcomers.add(pair);
                boolean throttled = newcomers.stream()
                                .filter(other -> other.holder() == pair.holder())
                                .count()
                        > 4;
                var outcome = throttled ? Outcome.DENIED_THROTTLED : resolveClaim(pair, before, expiry(alike));
                alike.forEach(request -> outcomes.put(request, outcome));
            }
        });
        return outcomes;
    }

    boolean isFull(ClaimKey key) {
        return !fits(new Pair(-1, key), held.keySet());
    }

    private Outcome resolveClaim(Pair pair, Set<Pair> before, long expiry) {
        var denied = denials.get(pair);
        long[] waits = {2, 4, 8, 16};
        if (denied != null
                && now - denied.deniedTick() < waits[Math.min(3, denied.count() - 1)] * ReservationFixture.TICK_RATE) {
            return Outcome.DENIED_BACKING_OFF;
        }
        if (fits(pair, held.keySet())) {
            held.put(pair, expiry);
            denials.remove(pair);
            return Outcome.GRANTED;
        }
        denials.put(pair, new Denials(denied == null ? 1 : denied.count() + 1, now, now));
        return fits(pair, before) ? Outcome.DENIED_OUTSCORED : Outcome.DENIED_TAKEN;
    }

    private boolean fits(Pair wanted, Set<Pair> among) {
        var key = wanted.key();
        int sharing = 0;
        for (var other : among) {
            var theirs = other.key();
            boolean meets = theirs.target() == key.target()
                    && theirs.building().equals(key.building())
                    && theirs.layer().equals(key.layer());
            if (meets && other.holder() != wanted.holder() && theirs.isWhole() != key.isWhole()) {
                return false;
            }
            sharing += theirs.equals(key) ? 1 : 0;
        }
        var target = entities.find(key.target());
        boolean roomy = key.isWhole() && target != null && target.isCreature();
        return sharing < (roomy ? target.archetype().reservable() : 1);
    }

    /** Groups the requests for one action by holder and key, with the highest score first. */
    private static Map<Pair, List<Posted>> byPair(List<Posted> requests, ClaimAction action) {
        return requests.stream()
                .filter(request -> request.action() == action)
                .sorted(Comparator.comparingLong((Posted request) -> -(long) request.score())
                        .thenComparingLong(Posted::holder)
                        .thenComparing(Posted::key))
                .collect(Collectors.groupingBy(
                        request -> new Pair(request.holder(), request.key()), LinkedHashMap::new, Collectors.toList()));
    }

    private long expiry(List<Posted> alike) {
        return alike.stream()
                .mapToLong(request -> now + (request.ttl() == 0 ? 30 * ReservationFixture.TICK_RATE : request.ttl()))
                .max()
                .orElseThrow();
    }

    private void lose(Predicate<Pair> which, Outcome outcome) {
        for (var pair : held.keySet().stream().filter(which).toList()) {
            held.remove(pair);
            losses.add(new ClaimLost(pair.holder(), pair.key(), outcome));
        }
    }

    private boolean isAlive(long id) {
        return entities.find(id) != null && entities.find(id).isAlive();
    }

    private boolean exists(ClaimKey key) {
        if (key.target() != 0) {
            return key.building().isEmpty() && entities.find(key.target()) != null;
        }
        return key.building().isEmpty() ? key.part() instanceof ClaimPart.CellPart : buildings.contains(key.building());
    }
}
