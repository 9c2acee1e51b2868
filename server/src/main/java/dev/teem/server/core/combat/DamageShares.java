package dev.teem.server.core.combat;

import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How much health each attacker has taken from one victim. The shares decide who is named when the victim dies, whether
 * it drops loot, and who may take that loot. A <em>wild</em> creature is one that is nobody's pet.
 */
final class DamageShares {
    static final int MAX_SHARES = 1024;

    /** Wild creatures are forgotten before players, so that a swarm cannot cost a player their loot. */
    private static final Comparator<Share> FIRST_TO_FORGET =
            Comparator.<Share, Boolean>comparing(share -> !share.wild).thenComparingInt(share -> share.dealt);

    private static final class Share {
        /** The attacker's id, or 0 for damage that nobody dealt. */
        final long attacker;

        /** The id of the attacker's owner if the attacker was a pet, and otherwise the attacker's own id. */
        final long creditedTo;

        final boolean wild;
        int dealt;

        Share(long attacker, long creditedTo, boolean wild) {
            this.attacker = attacker;
            this.creditedTo = creditedTo;
            this.wild = wild;
        }
    }

    private final long victim;
    private final List<Share> shares = new ArrayList<>(2);

    DamageShares(long victim) {
        this.victim = victim;
    }

    /**
     * Adds damage to an attacker's share. At {@link #MAX_SHARES}, a new share replaces the least important one.
     *
     * @param attacker null if the attacker is gone, as the source of a poison may be. The damage is then credited as
     *     that attacker's last hit was.
     */
    void add(long attackerId, @Nullable Entity attacker, int dealt) {
        var share = latestOf(attackerId);
        long owner = attacker == null ? 0 : attacker.owner();
        long creditedTo = owner == 0 ? attackerId : owner;
        if (share == null || (attacker != null && share.creditedTo != creditedTo)) {
            if (shares.size() == MAX_SHARES) {
                shares.remove(Collections.min(shares, FIRST_TO_FORGET));
            }
            share = new Share(attackerId, creditedTo, attacker != null && !attacker.isPlayer() && owner == 0);
            shares.add(share);
        }
        share.dealt = saturatedSum(share.dealt, dealt);
    }

    private @Nullable Share latestOf(long attackerId) {
        for (int i = shares.size() - 1; i >= 0; i--) {
            if (shares.get(i).attacker == attackerId) {
                return shares.get(i);
            }
        }
        return null;
    }

    private static int saturatedSum(int first, int second) {
        return (int) Math.min(Integer.MAX_VALUE, (long) first + second);
    }

    long prefetch() {
        return shares.get(shares.size() - 1).attacker;
    }

    int size() {
        return shares.size();
    }

    /** Returns the damage by entity id, with each pet's damage under its owner. */
    SortedMap<Long, Integer> byAttacker() {
        var totals = new TreeMap<Long, Integer>();
        for (var share : shares) {
            if (share.attacker != 0 && share.dealt > 0) {
                totals.merge(share.creditedTo, share.dealt, DamageShares::saturatedSum);
            }
        }
        return Collections.unmodifiableSortedMap(totals);
    }

    /** Returns the ids of the players who hurt the victim, themselves or through a pet. */
    LongSet players() {
        var players = new LongOpenHashSet();
        for (var share : shares) {
            if (share.attacker != 0 && share.dealt > 0 && !share.wild) {
                players.add(share.creditedTo);
            }
        }
        return players;
    }

    /** Returns what kind of attacker has this id, as of its latest hit. */
    DeathCounts.Killer kindOf(long attackerId) {
        var share = latestOf(attackerId);
        if (attackerId == 0 || share == null) {
            return DeathCounts.Killer.NONE;
        }
        return share.wild ? DeathCounts.Killer.WILD_CREATURE : DeathCounts.Killer.PLAYER;
    }

    boolean isAllFromOtherWildCreatures() {
        return shares.stream().allMatch(share -> share.dealt == 0 || (share.wild && share.attacker != victim));
    }
}
