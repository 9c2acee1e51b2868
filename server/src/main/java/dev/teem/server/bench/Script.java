package dev.teem.server.bench;

import dev.teem.client.Point;
import org.jspecify.annotations.Nullable;

/** What one player does. It runs on the cast's event loop. */
interface Script {
    /** Where a host puts the player first; null leaves them where they joined. */
    @Nullable
    Point start();

    /** Sends one View, so many seconds after the last. */
    void act(Actor actor, double seconds);

    /** Whether it reads entities from its client's scope. */
    default boolean needsSurroundings() {
        return false;
    }
}
