package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/** A player's way to a space's start, from asking until it is over. */
public final class Passage {
    final Visit visit;

    /** Null for a revival, which leads to the player's own start. */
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

    /** Null if the player arrived. */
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
