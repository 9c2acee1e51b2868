package dev.teem.server.core.player;

import dev.teem.server.core.base.Saved;
import dev.teem.server.core.entity.Likeness;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A player, found by id and by account.
 *
 * @param space where the body is, or "" before it has first been placed
 * @param spaceId tells that space from a later one of the same name
 */
public record SavedPlayer(
        Account account,
        Likeness body,
        String space,
        long spaceId,
        Map<String, Integer> inventory,
        List<Likeness> pets,
        @Nullable Homeworld homeworld,
        long protectedUntilTick)
        implements Saved {}
