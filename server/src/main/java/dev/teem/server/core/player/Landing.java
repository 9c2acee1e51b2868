package dev.teem.server.core.player;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Space;

/**
 * The outcome of looking for a place to put a player who joins, travels or revives: still waiting, ready or refused.
 */
sealed interface Landing {
    Landing WAITING = new Waiting();

    /** A space or terrain is still loading. */
    record Waiting() implements Landing {}

    /** The player can be put here now. */
    record Ready(Space space, Position feet) implements Landing {}

    /** The player cannot be placed, for the given reason. */
    record Refused(Refusal why) implements Landing {}
}
