package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.entity.Entity;

/**
 * One creature's fight with one target. The creature chases the target until it is within reach along a clear line,
 * takes a place of its own, and strikes whenever its cooldown allows. It backs off from a target that comes nearer than
 * its {@code keep_away}.
 */
public final class Fight {
    /** The activity that clients see while the creature can strike its target. */
    public static final String ACTIVITY = "attack";

    /** A creature fights from a distance if its reach goes this far past the edge of its body, in blocks. */
    private static final double RANGED_BLOCKS = 3;
    /** A ranged creature closes to this share of its reach, so that its target does not slip out at once. */
    private static final double REACH_SHARE = 0.9;
    /** How near a creature tries to get when it is beside its target and still cannot strike, as at a corner. */
    private static final double TOUCH_BLOCKS = 0.5;
    /** A place that the creature cannot strike from is given up once the target has moved this far. */
    private static final double TARGET_MOVED_BLOCKS = 1;

    private static final double MIN_CHASE_UPDATE_SECONDS = 0.15;
    private static final double STANDING_UPDATE_SECONDS = 0.5;
    private static final double RETRY_SECONDS = 1;

    private final Entity target;
    private final double keepAway;
    private final boolean leashed;
    private final Chase chase;
    private final AttackPositioner footing;

    /** Where the target was when the creature took its place. */
    private Position targetAtPlacing;

    private boolean canStrike;
    private boolean backingOff;

    private long lineTrustedUntilTick;
    private long nextBackOffTick;
    private long nextMoveUpTick;

    /** A {@code keepAway} of 0 never backs off. A fight that is not {@code leashed} ignores the creature's leash. */
    public Fight(Entity target, double keepAway, boolean leashed) {
        this.target = target;
        this.keepAway = keepAway;
        this.leashed = leashed;
        this.chase = new Chase(leashed);
        this.footing = new AttackPositioner(leashed);
        this.targetAtPlacing = target.destination();
    }

    /** Returns the greatest distance that a creature with this reach keeps, since it must still be able to strike. */
    public static double maxKeepAway(double reach) {
        return REACH_SHARE * reach;
    }

    public Entity target() {
        return target;
    }

    /** Reads the objects that an update needs, for a {@code Prefetcher}. The result has no meaning. */
    public long prefetch() {
        return target.prefetch() + targetAtPlacing.x() + chase.prefetch() + footing.prefetch();
    }

    /** Returns whether the target was within reach along a clear line at the last update. */
    public boolean isStriking() {
        return canStrike;
    }

    /** Returns whether the creature has got to its target: it can strike, or only waits for room to. */
    private boolean hasClosedIn() {
        return canStrike || footing.waitsBehind();
    }

    /** Returns whether the creature has got to its target, or is on a path that will. */
    public boolean hasWay() {
        return hasClosedIn() || chase.way() == Chase.Way.OPEN;
    }

    /** Returns whether it is known that the creature cannot get to where it could strike. */
    public boolean isBlocked(Agent agent) {
        if (hasClosedIn()) {
            return false;
        }
        var home = agent.self.home();
        double range = agent.self.stats().reach() + target.size().widthInBlocks();
        return chase.way() == Chase.Way.BLOCKED
                || agent.self.stats().speed() <= 0
                || (leashed
                        && home != null
                        && Position.floorOf(home.cell()).groundDistance(target.positionAt(agent.now()))
                                > home.leash() + range);
    }

    /** Moves and strikes, and requests the next wake-up. */
    public void update(Agent agent) {
        var at = target.positionAt(agent.now());
        chase.observe(agent);
        footing.observe(agent);
        backingOff &= agent.isWalking();
        boolean inReach = agent.context.reach().reaches(agent.self, target);
        canStrike = inReach && hasClearLine(agent);
        agent.setActivity(ACTIVITY, canStrike);
        if (canStrike) {
            chase.reset();
            strike(agent);
        }
        if (backingOff || (canStrike && startBackingOff(agent, at)) || keepPlace(agent, at)) {
            agent.wakeIn(STANDING_UPDATE_SECONDS);
        } else if (canStrike || chase.isWaiting(agent, at)) {
            takePlace(agent, at);
            agent.wakeIn(STANDING_UPDATE_SECONDS);
        } else {
            pursue(agent, at, inReach);
        }
    }

    /** Between two blows a line that was clear is trusted for a second, which saves most rays. */
    private boolean hasClearLine(Agent agent) {
        if (canStrike && agent.now() < lineTrustedUntilTick && agent.now() < nextStrikeTick(agent)) {
            return true;
        }
        lineTrustedUntilTick = agent.tickAfter(RETRY_SECONDS);
        var reach = agent.context.reach();
        long stepsBefore = reach.raySteps();
        boolean clear = reach.hasClearLine(agent.self, target);
        agent.countExamined(reach.raySteps() - stepsBefore);
        return clear;
    }

    /** Returns when to queue the next attack, which is resolved on the tick after. */
    private static long nextStrikeTick(Agent agent) {
        return agent.context.combat().attackReadyTick(agent.self) - 1;
    }

    private void strike(Agent agent) {
        long queueTick = nextStrikeTick(agent);
        if (agent.now() >= queueTick) {
            agent.context.combat().attack(agent.self, target);
            queueTick = agent.now() + agent.self.stats().attackCooldownTicks();
        }
        agent.wakeAt(queueTick);
    }

    private boolean startBackingOff(Agent agent, Position at) {
        double reach = agent.self.stats().reach();
        double wanted = Math.min(keepAway, maxKeepAway(reach));
        double distance = agent.feet().distance(at);
        if (distance >= wanted || agent.now() < nextBackOffTick) {
            return false;
        }
        nextBackOffTick = agent.tickAfter(RETRY_SECONDS);
        backingOff = RetreatPlanner.start(agent, at, Math.min(wanted + 1, reach) - distance);
        if (backingOff) {
            footing.release(agent);
        }
        return backingOff;
    }

    /** Returns whether the creature has a place that is still of use. It gives up one that is not. */
    private boolean keepPlace(Agent agent, Position at) {
        if (!footing.hasPlace()) {
            return false;
        }
        boolean targetStayed = targetAtPlacing.isWithin(TARGET_MOVED_BLOCKS, at);
        boolean keeps;
        if (agent.isWalking()) {
            keeps = targetStayed;
        } else if (footing.waitsBehind()) {
            keeps = targetStayed;
            if (keeps && agent.now() >= nextMoveUpTick) {
                nextMoveUpTick = agent.tickAfter(RETRY_SECONDS);
                footing.moveUp(agent, target);
            }
        } else {
            keeps = canStrike || chase.isWaiting(agent, at);
        }
        if (!keeps) {
            footing.release(agent);
        }
        return keeps;
    }

    private void takePlace(Agent agent, Position at) {
        targetAtPlacing = at;
        nextMoveUpTick = agent.tickAfter(RETRY_SECONDS);
        if (canStrike && !isRanged(agent)) {
            footing.surround(agent, target);
        } else {
            footing.standApart(agent);
        }
    }

    private static boolean isRanged(Agent agent) {
        return agent.self.stats().reach() > agent.distanceForGap(RANGED_BLOCKS);
    }

    private void pursue(Agent agent, Position at, boolean inReach) {
        var stats = agent.self.stats();
        double distance = agent.feet().distance(at);
        double within = isRanged(agent) && !inReach
                ? REACH_SHARE * stats.reach()
                : AttackPositioner.frontDistance(agent.self, target);
        if (distance <= TOUCH_BLOCKS) {
            agent.wakeIn(STANDING_UPDATE_SECONDS);
            return;
        }
        chase.follow(agent, at, distance <= within ? TOUCH_BLOCKS : within);
        // Look again when the two could first be within reach, if they ran straight at each other.
        double seconds = (distance - stats.reach())
                / Math.max(1, stats.speed() + target.stats().speed());
        double soonest = inReach ? STANDING_UPDATE_SECONDS : MIN_CHASE_UPDATE_SECONDS;
        agent.wakeIn(Math.max(soonest, Math.min(RETRY_SECONDS, seconds)));
    }

    /** Gives up the creature's place and its activity. */
    public void end(Agent agent) {
        footing.release(agent);
        agent.setActivity(ACTIVITY, false);
    }

    /** Tells an operator what the creature is doing to whom. */
    public String describe() {
        if (backingOff) {
            return "backing off from " + target;
        } else if (canStrike) {
            return "attacking " + target;
        } else if (footing.waitsBehind()) {
            return "waiting for a place beside " + target;
        }
        return (chase.way() == Chase.Way.BLOCKED ? "finding no way to " : "chasing ") + target;
    }
}
