package dev.teem.server.core.population;

import dev.teem.server.core.interest.Subscriber;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import org.jspecify.annotations.Nullable;

/** The ambient creatures that count against one player, and whether that player is asking for more. */
final class Share {
    final long player;
    private final Object2IntOpenHashMap<String> byCategory = new Object2IntOpenHashMap<>(2);
    private final Object2LongOpenHashMap<String> asksUntil = new Object2LongOpenHashMap<>(2);
    private final long newcomerUntil;
    private long asksForAnyUntil;
    private int total;

    /** Null while the player is not in the space, or has not subscribed. */
    @Nullable
    Subscriber subscriber;

    /** A newcomer is taken to ask for everything until their spawners have had a turn. */
    Share(long player, long newcomerUntil) {
        this.player = player;
        this.newcomerUntil = newcomerUntil;
        this.asksForAnyUntil = newcomerUntil;
    }

    /** The count in a category, or in all for null. */
    int count(@Nullable String category) {
        return category == null ? total : byCategory.getInt(category);
    }

    void add(String category, int delta) {
        byCategory.addTo(category, delta);
        total += delta;
    }

    void ask(String category, long untilTick) {
        asksUntil.put(category, Math.max(untilTick, asksUntil.getLong(category)));
        asksForAnyUntil = Math.max(asksForAnyUntil, untilTick);
    }

    boolean isAsking(@Nullable String category, long now) {
        return now <= (category == null ? asksForAnyUntil : Math.max(newcomerUntil, asksUntil.getLong(category)));
    }
}
