package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.navigation.Goal;
import dev.teem.server.core.navigation.PathBudgets;

/** What a behavior is given: its creature, the surroundings, and an alarm clock. */
final class Mind {
    static final long NEVER = Long.MAX_VALUE;

    private static final int READS_PER_THING = 8;

    final Entity self;
    final Surroundings around;
    Behavior behavior;
    String behaviorName;

    /** The tick of the wake-up that counts. */
    long wakeTick = NEVER;

    /** The earliest wake-up asked for in this thought. */
    long wantedTick = NEVER;

    boolean asleep = true;

    /** Whether its thought is due and waits for the budget. */
    boolean postponed;

    /** Whether its thoughts are paid from the budget for costly work: its body is large, or its last thought cost much. */
    boolean costly;

    // Whether a walk has just ended, and how. They hold for one thought.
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

    /** The tick so many seconds from now. */
    long in(double seconds) {
        return now() + around.clock().seconds(seconds);
    }

    /** Of several wake-ups asked for in one thought, the earliest counts. */
    void wakeAt(long tick) {
        wantedTick = Math.min(wantedTick, Math.max(tick, now() + 1));
    }

    void wakeIn(double seconds) {
        wakeAt(in(seconds));
    }

    /** Adds so many entities, regions, beds or cells of a ray, which this thought has looked at, to its cost. */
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

    /** How near its feet must come to a point for its body to be so many blocks from it. */
    double besideBy(double blocks) {
        return self.size().widthInBlocks() / 2 + blocks;
    }

    /** Shows or ends an activity. Ending one leaves alone a word that a host has set since. */
    void show(String activity, boolean on) {
        if (on || self.activity().equals(activity)) {
            around.entities().setActivity(self, on ? activity : Entity.IDLE);
        }
    }
}
