package dev.teem.server.core.space;

import dev.teem.server.core.entity.EntitySnapshot;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Everything that a player takes out of one space (a separate map) and into the next. It is immutable and refers to no
 * space, so moving a player is one {@link PlayerHandovers#release} followed by one {@link PlayerHandovers#admit}.
 *
 * @param items the inventory, immutable and with no zero counts
 * @param lastCombatTick when the avatar last dealt or took damage
 * @param protectedUntilTick when the player's starter protection ends
 * @param reviveProtectionEndTick when the protection after the player's last revival ends, or 0
 * @param attackReadyTicks by entity id, when the attack cooldowns of the avatar and the pets end. Only cooldowns that
 *     are still running are listed.
 */
public record PlayerHandover(
        EntitySnapshot avatar,
        List<EntitySnapshot> pets,
        SortedMap<String, Integer> items,
        long lastCombatTick,
        long protectedUntilTick,
        long reviveProtectionEndTick,
        Map<Long, Long> attackReadyTicks) {}
