package dev.teem.server.core.navigation;

import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.PathSearch;
import dev.teem.server.core.geometry.path.PathTarget;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Navigator} is currently doing with one entity, such as searching, walking or letting it fall. An
 * entity at rest has no active move state.
 */
final class MoveState {
    /** The stages of a move. The stage is fixed, so a change of stage creates a new move state. */
    enum Stage {
        /** Standing until its terrain is resident. */
        AWAITING_TERRAIN,
        /** Standing until there is budget to check its terrain. */
        AWAITING_BUDGET,
        FALLING,
        /** Searching for a path, while standing or still walking to the previous target. */
        SEARCHING,
        UNDER_WAY
    }

    final Entity entity;
    final Stage stage;
    final long startTick;

    /** Whether the entity's body was large when this state began. A content reload may change the size. */
    final boolean large;

    /** Null for a straight walk without a target, and for an entity that is only coming to rest. */
    @Nullable
    PathTarget pathTarget;

    long targetSetTick;

    /** The tick of the current timer. Timer entries for other ticks are stale. */
    long dueTick;

    boolean ended;

    /** Whether the walk only leads to the nearest reachable point, because its target is out of reach. */
    boolean endsShort;

    @Nullable
    PathSearch search;

    /** How many searches for this target have been outdated by terrain edits or by the creature's own movement. */
    int retries;

    /** Whether there has been an edit that the search may have missed. */
    boolean sawEdit;

    MoveState(Entity entity, Stage stage, @Nullable PathTarget pathTarget, long now) {
        this.entity = entity;
        this.stage = stage;
        this.pathTarget = pathTarget;
        this.startTick = now;
        this.large = Body.isLarge(entity.size());
        this.targetSetTick = now;
    }

    boolean isUntargetedWalk() {
        return stage == Stage.UNDER_WAY && pathTarget == null;
    }

    boolean isComingToRest() {
        return stage == Stage.AWAITING_TERRAIN || stage == Stage.AWAITING_BUDGET || stage == Stage.FALLING;
    }
}
