package dev.teem.server.core.behavior;

import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** One creature's way of acting, with whatever it has to remember. */
interface Behavior {
    /**
     * Acts, and asks for the next wake-up. It is also called when a walk ends, and may be called early, so it should go by
     * what it finds and not by why it expects to have been woken.
     */
    void think(Mind mind);

    /** Its creature is new to the space. One from the disk may still show what it was doing when it was saved. */
    default void begin(Mind mind) {}

    /** Its creature was hit and lives. It will think in this tick. */
    default void hurt(Mind mind, @Nullable Entity attacker) {}

    /** It is being replaced, or its creature is going inside or has died: let go of claims and cargo. */
    default void stop(Mind mind) {}
}
