package dev.teem.server.core.behavior.threat;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.entity.Entity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One creature's threat: for each entity that has hurt it, the damage that the entity has dealt. The creature attacks
 * the one with the most, but stays with its target until another has a tenth more.
 */
public final class ThreatTable {
    /** A full table makes room for a new attacker by dropping the one with the least threat. */
    public static final int MAX_ENTRIES = 32;

    private static final double FORGET_SECONDS = 10;
    private static final long ANSWERED = Long.MAX_VALUE;

    static final class Entry {
        final Entity entity;
        long amount;
        /** The tick of the last blow, in either direction. */
        long lastBlowTick;
        /** The tick of this entity's first blow since the creature could last strike back, or {@link #ANSWERED}. */
        long unansweredSinceTick = ANSWERED;

        Entry(Entity entity) {
            this.entity = entity;
        }
    }

    private final Clock clock;
    private final List<Entry> entries = new ArrayList<>(2);
    private @Nullable Entry current;

    ThreatTable(Clock clock) {
        this.clock = clock;
    }

    void onStruckBy(Entity attacker, int damage) {
        var entry = findOrAdd(attacker);
        entry.amount += damage;
        entry.lastBlowTick = clock.now();
        entry.unansweredSinceTick = Math.min(entry.unansweredSinceTick, clock.now());
    }

    void onStruck(Entity victim) {
        var entry = find(victim);
        if (entry != null) {
            entry.lastBlowTick = clock.now();
        }
    }

    /** Notes a blow between an ally and an enemy, which adds no threat. Returns whether the enemy is new. */
    boolean joinAgainst(Entity enemy) {
        boolean isNew = find(enemy) == null;
        if (isNew && entries.size() == MAX_ENTRIES) {
            return false;
        }
        findOrAdd(enemy).lastBlowTick = clock.now();
        return isNew;
    }

    /** Notes that the creature can strike back, or is on its way to where it can. */
    public void markAnswered() {
        for (var entry : entries) {
            entry.unansweredSinceTick = ANSWERED;
        }
    }

    /** Returns the tick of the target's first unanswered blow, or {@link Long#MAX_VALUE} if there is none. */
    public long unansweredSinceTick() {
        return current == null ? ANSWERED : current.unansweredSinceTick;
    }

    /** Drops the entries that have ended, and returns whom to attack, or null. */
    @Nullable
    Entity selectTarget(Entity creature, Predicate<Entry> hasEnded) {
        entries.removeIf(entry -> hasEnded.test(entry) || isForgotten(creature, entry));
        Entry highest = null;
        for (var entry : entries) {
            highest = highest == null || entry.amount > highest.amount ? entry : highest;
        }
        if (highest == null || current == null || !entries.contains(current) || outranks(highest, current)) {
            current = highest;
        }
        return current == null ? null : current.entity;
    }

    private static boolean outranks(Entry rival, Entry target) {
        return rival.amount > target.amount && 10 * rival.amount >= 11 * target.amount;
    }

    private boolean isForgotten(Entity creature, Entry entry) {
        return clock.hasPassed(entry.lastBlowTick, FORGET_SECONDS)
                && !creature.positionAt(clock.now())
                        .isWithin(creature.archetype().senses(), entry.entity.positionAt(clock.now()));
    }

    void removeIf(Predicate<Entry> hasEnded) {
        entries.removeIf(hasEnded);
    }

    long prefetch() {
        long sum = 0;
        for (int i = 0; i < entries.size(); i++) {
            sum += entries.get(i).entity.health();
        }
        return sum;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    String describe(Predicate<Entry> hasEnded) {
        return entries.stream()
                .filter(hasEnded.negate())
                .sorted(Comparator.comparingLong(entry -> -entry.amount))
                .map(entry -> entry.entity + ": " + entry.amount)
                .collect(Collectors.joining(", "));
    }

    private @Nullable Entry find(Entity entity) {
        for (var entry : entries) {
            if (entry.entity == entity) {
                return entry;
            }
        }
        return null;
    }

    private Entry findOrAdd(Entity entity) {
        var entry = find(entity);
        if (entry == null) {
            if (entries.size() == MAX_ENTRIES) {
                entries.stream()
                        .filter(other -> other != current)
                        .min(Comparator.comparingLong(other -> other.amount))
                        .ifPresent(entries::remove);
            }
            entry = new Entry(entity);
            entries.add(entry);
        }
        return entry;
    }
}
