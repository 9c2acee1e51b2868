package dev.teem.server.core.player;

import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.entity.EntitySnapshot;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The saved record of a player, which can be looked up by id or by account.
 *
 * @param space the space that the avatar is in, or "" before it has first been placed
 * @param spaceId distinguishes that space from a later one of the same name
 */
public record SavedPlayer(
        Account account,
        EntitySnapshot body,
        String space,
        long spaceId,
        Map<String, Integer> inventory,
        List<EntitySnapshot> pets,
        @Nullable Homeworld homeworld,
        long protectedUntilTick)
        implements SavedRecord {}
