package dev.teem.server.core.combat;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayDeque;

/**
 * Remembers for a short time how fast the players of one space were before they were slowed. A client learns of its new
 * speed late, and the moves that it has sent by then must still be accepted.
 */
public final class RecentPlayerSpeeds {
    /** A speed, in blocks a second, that stays allowed up to and including {@code lastTick}. */
    private record FormerSpeed(float speed, long lastTick) {}

    private final Clock clock;

    /**
     * The former speeds by player id, with the player who was slowed longest ago first. A player has at most one for
     * each tick, the oldest first.
     */
    private final Long2ObjectLinkedOpenHashMap<ArrayDeque<FormerSpeed>> byPlayer =
            new Long2ObjectLinkedOpenHashMap<>(2);

    RecentPlayerSpeeds(Clock clock) {
        this.clock = clock;
    }

    /** Keeps a player's present speed allowed for {@code ticks} more. Call it just before the speed is lowered. */
    void record(Entity player, int ticks) {
        while (!byPlayer.isEmpty()
                && hasExpired(byPlayer.get(byPlayer.firstLongKey()).getLast())) {
            byPlayer.removeFirst();
        }
        var speeds = byPlayer.containsKey(player.id()) ? byPlayer.remove(player.id()) : new ArrayDeque<FormerSpeed>(2);
        speeds.removeIf(this::hasExpired);
        long lastTick = clock.now() + ticks;
        float speed = player.stats().speed();
        if (!speeds.isEmpty() && speeds.getLast().lastTick() == lastTick) {
            speed = Math.max(speed, speeds.removeLast().speed());
        }
        speeds.add(new FormerSpeed(speed, lastTick));
        byPlayer.put(player.id(), speeds);
    }

    /** Returns the speed against which a player's moves are checked: the present one, or a higher recent one. */
    public float allowedSpeedOf(Entity player) {
        float allowed = player.stats().speed();
        var speeds = byPlayer.isEmpty() ? null : byPlayer.get(player.id());
        if (speeds != null) {
            for (var former : speeds) {
                allowed = hasExpired(former) ? allowed : Math.max(allowed, former.speed());
            }
        }
        return allowed;
    }

    private boolean hasExpired(FormerSpeed former) {
        return former.lastTick() < clock.now();
    }
}
