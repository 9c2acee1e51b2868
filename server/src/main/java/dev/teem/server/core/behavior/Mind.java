package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.PathBudgets;

/**
 * The AI state of one creature, and the API through which its {@link Behavior} acts. It gives access to the creature,
 * the space's systems and the wake-up timer.
 */
final class Mind {
    static final long NEVER = Long.MAX_VALUE;

    private static final int READS_PER_THING = 8;

    final Entity self;
    final Surroundings around;
    Behavior behavior;
    String behaviorName;

    /** The tick of the scheduled wake-up. Timer entries for other ticks are stale. */
    long wakeTick = NEVER;

    /** The earliest wake-up requested during the current behavior update. */
    long wantedTick = NEVER;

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

    Mind(Entity self, Surroundings around, String behaviorName) {
        this.self = self;
        this.costly = PathBudgets.isLarge(self.size());
        this.around = around;
        this.behaviorName = behaviorName;
        this.behavior = Behaviors.make(behaviorName);
    }

    long now() {
        return around.clock().now();
    }

    /** Returns the tick that is this many seconds from now. */
    long in(double seconds) {
        return now() + around.clock().seconds(seconds);
    }

    /** Requests a wake-up, no sooner than the next tick. If one update requests several, the earliest is used. */
    void wakeAt(long tick) {
        wantedTick = Math.min(wantedTick, Math.max(tick, now() + 1));
    }

    void wakeIn(double seconds) {
        wakeAt(in(seconds));
    }

    /** Adds to the cost of this behavior update the number of entities, regions, beds or ray cells that it examined. */
    void countExamined(long things) {
        around.footing().countReads(things * READS_PER_THING);
    }

    Dice dice(String purpose) {
        return new Dice(around.seed(), purpose, self.id(), now());
    }

    Position feet() {
        return self.positionAt(now());
    }

    boolean isWalking() {
        return around.navigator().isWalking(self);
    }

    boolean hasArrived() {
        return walkEnded && reached;
    }

    boolean foundNoWay() {
        return walkEnded && !reached;
    }

    void walk(Goal goal) {
        around.navigator().walk(self, goal);
    }

    void halt() {
        if (isWalking()) {
            around.navigator().stop(self);
        }
    }

    /** Returns how near the feet must be to a point for the edge of the body to be this many blocks from it. */
    double besideBy(double blocks) {
        return self.size().widthInBlocks() / 2 + blocks;
    }

    /**
     * Sets or clears the activity that clients see. Clearing does nothing if the activity has changed since, for
     * example because a host set it.
     */
    void show(String activity, boolean on) {
        if (on || self.activity().equals(activity)) {
            around.entities().setActivity(self, on ? activity : Entity.IDLE);
        }
    }
}
