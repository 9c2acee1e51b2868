package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * The AI state of one creature, and the API through which its {@link Behavior} acts. It gives access to the creature,
 * the space's systems and the wake-up timer.
 */
final class Agent {
    static final long NEVER = Long.MAX_VALUE;

    private static final int READS_PER_EXAMINED = 8;

    final Entity self;
    final BehaviorContext context;
    Behavior behavior;
    String behaviorName;

    /** The tick of the scheduled wake-up. Timer entries for other ticks are stale. */
    long wakeTick = NEVER;

    /** The earliest wake-up requested during the current behavior update. */
    long requestedWakeTick = NEVER;

    boolean asleep = true;

    /** Whether a behavior update is due and is waiting for budget. */
    boolean postponed;

    /**
     * Whether updates are charged to the budget for costly work, because the body is large or the last update was
     * expensive.
     */
    boolean costly;

    // Whether a walk has just ended, and whether it reached its target. These are valid for one behavior update.
    boolean walkEnded;
    boolean reached;

    Agent(Entity self, BehaviorContext context, String behaviorName) {
        this.self = self;
        this.costly = Body.isLarge(self.size());
        this.context = context;
        this.behaviorName = behaviorName;
        this.behavior = Behaviors.create(behaviorName);
    }

    long now() {
        return context.clock().now();
    }

    /** Returns the tick that is this many seconds from now. */
    long tickAfter(double seconds) {
        return now() + context.clock().secondsToTicks(seconds);
    }

    /** Requests a wake-up, no sooner than the next tick. If one update requests several, the earliest is used. */
    void wakeAt(long tick) {
        requestedWakeTick = Math.min(requestedWakeTick, Math.max(tick, now() + 1));
    }

    void wakeIn(double seconds) {
        wakeAt(tickAfter(seconds));
    }

    /** Adds to the cost of this behavior update the number of entities, regions, beds or ray cells that it examined. */
    void countExamined(long count) {
        context.work().countReads(count * READS_PER_EXAMINED);
    }

    SeededRandom randomFor(String purpose) {
        return new SeededRandom(context.seed(), purpose, self.id(), now());
    }

    Position feet() {
        return self.positionAt(now());
    }

    boolean isWalking() {
        return context.navigator().isWalking(self);
    }

    boolean hasArrived() {
        return walkEnded && reached;
    }

    boolean walkFailed() {
        return walkEnded && !reached;
    }

    void walk(PathTarget pathTarget) {
        context.navigator().walk(self, pathTarget);
    }

    void halt() {
        if (isWalking()) {
            context.navigator().stop(self);
        }
    }

    /** Returns how near the feet must be to a point for the edge of the body to be this many blocks from it. */
    double distanceForGap(double blocks) {
        return self.size().widthInBlocks() / 2 + blocks;
    }

    /**
     * Sets or clears the activity that clients see. Clearing does nothing if the activity has changed since, for
     * example because a host set it.
     */
    void setActivity(String activity, boolean on) {
        if (on || self.activity().equals(activity)) {
            context.entities().setActivity(self, on ? activity : Entity.IDLE);
        }
    }
}
