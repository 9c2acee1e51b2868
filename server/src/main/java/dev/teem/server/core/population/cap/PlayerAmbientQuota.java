package dev.teem.server.core.population.cap;

import dev.teem.server.core.interest.Subscriber;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts the ambient creatures (the unsaved background population) that are attributed to one player, for the
 * {@code per_player} cap. It also records whether spawners have recently tried to spawn more for that player, which is
 * called demand.
 */
public final class PlayerAmbientQuota {
    final long player;
    private final Object2IntOpenHashMap<String> byCategory = new Object2IntOpenHashMap<>(2);
    private final Object2LongOpenHashMap<String> demandUntil = new Object2LongOpenHashMap<>(2);
    private final long newcomerUntil;
    private long anyDemandUntil;
    private int total;

    /** Null while the player is not in the space, or has not subscribed. */
    @Nullable
    Subscriber subscriber;

    /**
     * Creates a quota. A new player is assumed to have demand in every category until {@code newcomerUntil}, so that
     * their spawners have time for a first turn.
     */
    PlayerAmbientQuota(long player, long newcomerUntil) {
        this.player = player;
        this.newcomerUntil = newcomerUntil;
        this.anyDemandUntil = newcomerUntil;
    }

    /** Returns the count in a category, or the total if the category is null. */
    int count(@Nullable String category) {
        return category == null ? total : byCategory.getInt(category);
    }

    void add(String category, int delta) {
        byCategory.addTo(category, delta);
        total += delta;
    }

    /** Records that a spawner wants more creatures of a category for this player, until its next turn. */
    public void recordDemand(String category, long untilTick) {
        demandUntil.put(category, Math.max(untilTick, demandUntil.getLong(category)));
        anyDemandUntil = Math.max(anyDemandUntil, untilTick);
    }

    boolean hasDemand(@Nullable String category, long now) {
        return now <= (category == null ? anyDemandUntil : Math.max(newcomerUntil, demandUntil.getLong(category)));
    }
}
