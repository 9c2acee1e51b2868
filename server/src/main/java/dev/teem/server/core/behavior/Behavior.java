package dev.teem.server.core.behavior;

import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** The AI of one creature, such as wandering or hunting. Each creature has its own instance, which holds its state. */
interface Behavior {
    /**
     * Acts, and requests the next wake-up. This is also called when a walk ends, and may be called early, so it must
     * check the current state instead of assuming why it was woken.
     */
    void think(Agent agent);

    /**
     * Called when the creature is added to the space. A creature loaded from disk may still show the activity that it
     * had when it was saved.
     */
    default void onAdded(Agent agent) {}

    /** Called when the creature was hit and survived. {@link #think} follows in this tick. */
    default void onHurt(Agent agent, @Nullable Entity attacker) {}

    /**
     * Called when the behavior is replaced, or the creature enters a container or dies. It must release its claims and
     * put down anything carried.
     */
    default void stop(Agent agent) {}
}
