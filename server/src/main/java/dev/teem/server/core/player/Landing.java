package dev.teem.server.core.player;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Space;

/** How the search for a place to put a player stands. */
sealed interface Landing {
    Landing WAITING = new Waiting();

    /** A space or terrain is still loading. */
    record Waiting() implements Landing {}

    /** They can be put here now. */
    record Ready(Space space, Position feet) implements Landing {}

    /** There is no such place. */
    record Refused(Refusal why) implements Landing {}
}
