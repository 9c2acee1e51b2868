package dev.teem.server.tools.bench;

import dev.teem.client.Point;
import org.jspecify.annotations.Nullable;

/** The behavior of one benchmark player. It runs on the event loop of the {@link BenchClientPool}. */
interface Script {
    /** Returns where the player is teleported before the script starts, or null to stay where they joined. */
    @Nullable
    Point start();

    /** Moves the player and sends one View. {@code seconds} is the time since the previous call. */
    void step(BenchClient benchClient, double seconds);

    /** Returns whether the script reads entities from its client's scope, so that the client has to keep them. */
    default boolean needsSurroundings() {
        return false;
    }
}
