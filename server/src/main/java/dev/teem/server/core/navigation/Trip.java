package dev.teem.server.core.navigation;

import dev.teem.server.core.entity.Entity;
import org.jspecify.annotations.Nullable;

/** What the navigator is doing with one entity. An entity at rest has no trip. */
final class Trip {
    /** The stages of a trip. A change of stage is a new trip. */
    enum Stage {
        /** Standing until its terrain is resident. */
        AWAITING_TERRAIN,
        /** Standing until the budget allows a look at its terrain. */
        AWAITING_BUDGET,
        FALLING,
        /** Standing, or still on the path to where its goal was before. */
        SEARCHING,
        UNDER_WAY
    }

    final Entity entity;
    final Stage stage;
    final long startTick;

    /** Whether its body was large when the trip began. A reload may change the size. */
    final boolean large;

    /** Null for a stroll, and for an entity that is only settling. */
    @Nullable
    Goal goal;

    long goalTick;

    /** The tick of the reminder that counts. */
    long dueTick;

    boolean over;

    @Nullable
    Search search;

    /** How many searches for this goal the terrain or the creature's own movement has outdated. */
    int retries;

    /** Whether there has been an edit that the search may have missed. */
    boolean sawEdit;

    Trip(Entity entity, Stage stage, @Nullable Goal goal, long now) {
        this.entity = entity;
        this.stage = stage;
        this.goal = goal;
        this.startTick = now;
        this.large = PathBudgets.isLarge(entity.size());
        this.goalTick = now;
    }

    boolean isStroll() {
        return stage == Stage.UNDER_WAY && goal == null;
    }

    boolean isSettling() {
        return stage == Stage.AWAITING_TERRAIN || stage == Stage.AWAITING_BUDGET || stage == Stage.FALLING;
    }
}
