package dev.teem.server.core.behavior.agent;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.PathTarget;

/**
 * A creature as its {@link Goal goals} see it. The agent gives them the creature, the systems of its space and its
 * wake-up timer. An <em>update</em> is one turn of the creature's AI. It happens only when the creature is woken, for
 * example by its timer, the end of a walk or a hit.
 */
public abstract class Agent {
    protected static final long NEVER = Long.MAX_VALUE;

    private static final int READS_PER_EXAMINED = 8;

    public final Entity self;
    public final BehaviorContext context;

    /** The earliest wake-up requested during the current update. */
    private long requestedWakeTick = NEVER;

    // Whether a walk has just ended, and whether it reached its target. These are valid for one update.
    private boolean walkEnded;
    private boolean reached;

    protected Agent(Entity self, BehaviorContext context) {
        this.self = self;
        this.context = context;
    }

    /**
     * Puts a goal above the creature's list and any host's order, from its next update until the goal has nothing left
     * to do. Evading works this way. Does nothing if the creature has such a goal already.
     */
    public abstract void overrideWith(Goal goal);

    /** Returns the earliest wake-up requested since the last call, or {@link #NEVER}. */
    protected final long takeRequestedWakeTick() {
        long tick = requestedWakeTick;
        requestedWakeTick = NEVER;
        return tick;
    }

    protected final void recordWalkResult(boolean reached) {
        this.walkEnded = true;
        this.reached = reached;
    }

    protected final void forgetWalkResult() {
        walkEnded = false;
    }

    /** Stops the creature and forgets how its last walk ended, so that the next goal starts afresh. */
    public void abandonWalk() {
        forgetWalkResult();
        halt();
    }

    public long now() {
        return context.clock().now();
    }

    /** Returns the tick that is this many seconds from now. */
    public long tickAfter(double seconds) {
        return now() + context.clock().secondsToTicks(seconds);
    }

    /** Requests a wake-up, no sooner than the next tick. If one update requests several, the earliest is used. */
    public void wakeAt(long tick) {
        requestedWakeTick = Math.min(requestedWakeTick, Math.max(tick, now() + 1));
    }

    public void wakeIn(double seconds) {
        wakeAt(tickAfter(seconds));
    }

    /** Adds to the cost of this update the number of entities, regions, beds or ray cells that it examined. */
    public void countExamined(long count) {
        context.work().countReads(count * READS_PER_EXAMINED);
    }

    public SeededRandom randomFor(String purpose) {
        return new SeededRandom(context.seed(), purpose, self.id(), now());
    }

    public Position feet() {
        return self.positionAt(now());
    }

    public boolean isWalking() {
        return context.navigator().isWalking(self);
    }

    public boolean hasArrived() {
        return walkEnded && reached;
    }

    public boolean walkFailed() {
        return walkEnded && !reached;
    }

    public void walk(PathTarget pathTarget) {
        context.navigator().walk(self, pathTarget);
    }

    public void halt() {
        if (isWalking()) {
            context.navigator().stop(self);
        }
    }

    /** Returns how near the feet must be to a point for the edge of the body to be this many blocks from it. */
    public double distanceForGap(double blocks) {
        return self.size().widthInBlocks() / 2 + blocks;
    }

    /**
     * Sets or clears the activity that clients see. Clearing does nothing if the activity has changed since, for
     * example because a host set it.
     */
    public void setActivity(String activity, boolean on) {
        if (on || self.activity().equals(activity)) {
            context.entities().setActivity(self, on ? activity : Entity.IDLE);
        }
    }
}
