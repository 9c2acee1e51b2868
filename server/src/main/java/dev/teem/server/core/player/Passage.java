package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A player's travel to another space's start, or revival after death. It is pending from the request until the player
 * arrives or is refused.
 */
public final class Passage {
    final Visit visit;

    /** The name of the destination space. It is null for a revival, which leads to the player's own start. */
    final @Nullable String destination;

    final long startTick;
    boolean over;

    @Nullable
    Refusal refusal;

    Passage(Visit visit, @Nullable String destination, long startTick) {
        this.visit = visit;
        this.destination = destination;
        this.startTick = startTick;
    }

    public boolean isOver() {
        return over;
    }

    /** Returns why a finished transfer was refused, or null if the player arrived. */
    public @Nullable Refusal refusal() {
        return refusal;
    }

    void end(@Nullable Refusal why) {
        over = true;
        refusal = why;
        if (visit.passage == this) {
            visit.passage = null;
        }
    }
}
