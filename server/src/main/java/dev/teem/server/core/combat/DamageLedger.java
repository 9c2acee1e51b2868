package dev.teem.server.core.combat;

import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers who has hurt whom in one space. An entity that has never been hit has no entry. The ledger is not saved.
 */
final class DamageLedger {
    /** Beyond this many pairs of victim and attacker, the victim that was hit longest ago is forgotten. */
    static final int MAX_SHARES_PER_SPACE = 65_536;

    /** In the order of each victim's latest hit. */
    private final Long2ObjectLinkedOpenHashMap<DamageShares> byVictim = new Long2ObjectLinkedOpenHashMap<>(2);

    private int shareCount;

    /** Records damage as {@link DamageShares#add} does, and returns all the shares of the victim. */
    DamageShares record(long victim, long attackerId, @Nullable Entity attacker, int dealt) {
        var shares = byVictim.getAndMoveToLast(victim);
        if (shares == null) {
            shares = new DamageShares(victim);
            byVictim.put(victim, shares);
        }
        shareCount -= shares.size();
        shares.add(attackerId, attacker, dealt);
        shareCount += shares.size();
        while (shareCount > MAX_SHARES_PER_SPACE) {
            forget(byVictim.firstLongKey());
        }
        return shares;
    }

    /** Reads a victim's shares, for a {@code Prefetcher}. The result has no meaning. */
    long prefetch(long victim) {
        var shares = byVictim.get(victim);
        return shares == null ? 0 : shares.prefetch();
    }

    void forget(long victim) {
        var shares = byVictim.remove(victim);
        if (shares != null) {
            shareCount -= shares.size();
        }
    }
}
