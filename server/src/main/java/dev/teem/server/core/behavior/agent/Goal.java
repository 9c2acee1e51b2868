package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.combat.Hit;

/**
 * One thing that a creature may do, such as wandering or attacking. Each creature has its own instance of each goal in
 * its list, and runs one of them at a time.
 *
 * <p>On each update the goals are asked in order whether they {@link #canRun}, and the first that can is {@link #run}.
 * An update may come early, so a goal checks the current state instead of assuming why the creature was woken.
 */
public interface Goal {
    /**
     * Returns whether the goal has something to do. If so, {@link #run} follows in the same update. This must not move
     * the creature, which a lower goal may still control. A goal that has to look again later requests a wake-up here.
     */
    boolean canRun(Agent agent);

    /** Acts, and requests the next wake-up. The end of a walk wakes the creature without a request. */
    void run(Agent agent);

    /**
     * Called when the goal loses its turn, or the creature enters a container. The goal releases its claims and puts
     * down anything carried. It may run again later, and may be stopped twice in a row.
     */
    default void stop(Agent agent) {}

    /**
     * Called when the creature is added to the space. A creature loaded from disk may still show the activity that it
     * had when it was saved.
     */
    default void onAdded(Agent agent) {}

    /** Called on every goal, running or not, when the creature was hit and survived. An update follows in this tick. */
    default void onHurt(Agent agent, Hit hit) {}

    /**
     * Called on every goal, after the running one was stopped, when none of them will run again: the creature has died
     * or left, or something else now controls it.
     */
    default void onDiscarded(Agent agent) {}

    /**
     * Reads some of what the next update will need, for a {@code Prefetcher}. The result has no meaning. This pays off
     * only for a goal that has objects of its own, and that thousands of creatures run at once.
     */
    default long prefetch() {
        return 0;
    }

    /** Tells an operator what the running goal is doing and to whom, such as "chasing wolf 12". Changes nothing. */
    String describe(Agent agent);

    /** Returns the id of the entity that the running goal attacks, follows, fetches or runs from, or 0. */
    default long targetId() {
        return 0;
    }

    /** Tells an operator why {@link #canRun} last returned false. Changes nothing. */
    default String whyNotRunning(Agent agent) {
        return "it has nothing to do";
    }
}
