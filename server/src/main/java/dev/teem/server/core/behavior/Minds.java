package dev.teem.server.core.behavior;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.navigation.PathBudgets;
import dev.teem.server.core.navigation.WalkEnd;
import dev.teem.server.core.navigation.WorkAccount;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs the behaviors of one space's living creatures, each through its {@link Mind}. A creature is awake while it is
 * steered by a host, is a pet or is in a subscribed region. A placed creature is also awake while anybody is in its
 * space or watches it. Sleeping creatures cost nothing.
 *
 * <p>Behavior updates are charged to a per-tick budget. Updates beyond the budget wait, in the order in which they
 * became due.
 */
public final class Minds {
    /**
     * If a behavior update costs more nodes than this, the creature's next update uses the budget and queue for costly
     * work.
     */
    private static final int MAX_ORDINARY_NODES = 64;

    private final Surroundings around;
    private final Clock clock;
    private final Long2ObjectOpenHashMap<Mind> byId = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<Mind> alarms =
            new TickQueue<>(mind -> mind.self.glance(), (mind, tick) -> mind.wakeTick == tick && mind.self.isAlive());
    private final Lookahead<WalkEnd> walkers = new Lookahead<>(this::glance);
    private final Set<Mind> steered = new LinkedHashSet<>();
    private final ArrayDeque<Mind> postponed = new ArrayDeque<>(1);
    private final ArrayDeque<Mind> costlyPostponed = new ArrayDeque<>(1);
    private final WorkAccount account;
    private boolean attended;

    public Minds(Surroundings around) {
        this.around = around;
        this.clock = around.clock();
        this.account = around.navigator().openAccount();
    }

    /**
     * Starts a fresh behavior for a creature that has entered the world. A creature that a host is steering keeps its
     * order.
     */
    public void adopt(Entity creature) {
        var mind = byId.get(creature.id());
        if (mind == null) {
            mind = new Mind(creature, around, behaviorOf(creature));
            byId.put(creature.id(), mind);
            mind.behavior.begin(mind);
        } else if (!creature.isSteered()) {
            replace(mind, Behaviors.make(mind.behaviorName));
        }
        mind.asleep = !isAwake(creature);
        if (!mind.asleep) {
            schedule(mind, clock.now() + 1);
        }
    }

    private static String behaviorOf(Entity creature) {
        return creature.isTamed()
                ? creature.archetype().tamedBehavior()
                : creature.archetype().behavior();
    }

    /**
     * Updates a creature's behavior in this tick, after an outside change to the creature. Switches the behavior first
     * if its archetype now calls for another.
     */
    public void rouse(Entity creature) {
        var mind = byId.get(creature.id());
        if (mind == null) {
            return;
        }
        if (!mind.behaviorName.equals(behaviorOf(creature))) {
            mind.behaviorName = behaviorOf(creature);
            if (!creature.isSteered()) {
                replace(mind, Behaviors.make(mind.behaviorName));
            }
        }
        schedule(mind, clock.now());
    }

    public void setTamed(Entity creature, boolean tamed) {
        creature.setTamed(tamed);
        interrupt(creature);
        rouse(creature);
    }

    /** Makes a creature's behavior release its claims and anything that it carries. */
    public void interrupt(Entity creature) {
        var mind = byId.get(creature.id());
        if (mind != null) {
            mind.behavior.stop(mind);
        }
    }

    private void replace(Mind mind, Behavior behavior) {
        mind.behavior.stop(mind);
        mind.behavior = behavior;
        mind.walkEnded = false;
        mind.halt();
        mind.self.setSteered(behavior instanceof Steering);
        if (behavior instanceof Steering) {
            steered.add(mind);
        } else {
            steered.remove(mind);
        }
    }

    /** Stops the behavior of a creature that has died or is leaving the space. */
    public void forget(Entity creature) {
        var mind = byId.remove(creature.id());
        if (mind != null) {
            if (mind.behavior instanceof Steering steering) {
                steering.report(mind, false);
            }
            replace(mind, unused -> {});
        }
    }

    public void steerTo(Entity creature, Position point, long session) {
        setBehavior(creature, new Steering.ToPoint(session, point));
    }

    public void steerAfter(Entity creature, Entity leader, long session) {
        setBehavior(creature, new Steering.After(session, leader.id()));
    }

    public void stopSteering(Entity creature) {
        if (creature.isSteered()) {
            setBehavior(creature, Behaviors.make(behaviorOf(creature)));
        }
    }

    /** Cancels all steering orders from a host's session. Called when the host disconnects. */
    public void stopSteering(long session) {
        for (var mind : List.copyOf(steered)) {
            if (((Steering) mind.behavior).session == session) {
                stopSteering(mind.self);
            }
        }
    }

    private void setBehavior(Entity creature, Behavior behavior) {
        var mind = byId.get(creature.id());
        replace(mind, behavior);
        schedule(mind, clock.now());
    }

    public boolean isSteeringAny() {
        return !steered.isEmpty();
    }

    public void noteHit(Hit hit) {
        var mind = byId.get(hit.victim().id());
        if (mind != null && hit.victim().isAlive()) {
            mind.behavior.hurt(mind, around.entities().find(hit.attacker()));
            schedule(mind, clock.now());
        }
    }

    /**
     * Wakes the sleeping creatures in newly subscribed regions, and the placed creatures when the space gets its first
     * player or watcher.
     */
    public void noteInterest(Interest.News news, boolean spaceIsAttended) {
        for (int i = 0; i < news.regions().size(); i++) {
            around.entities().in(news.regions().getLong(i), Kind.CREATURE).forEach(this::wakeIfAsleep);
        }
        boolean newlyAttended = spaceIsAttended && !attended;
        attended = spaceIsAttended;
        if (newlyAttended) {
            around.entities().all().forEach(this::wakeIfAsleep);
        }
    }

    /** Wakes sleeping creatures that have entered a subscribed region without walking, for example by falling. */
    public void noteCrossings(List<EntityChange> changes) {
        for (var change : changes) {
            if (change.from() != change.to()) {
                wakeIfAsleep(change.entity());
            }
        }
    }

    private void wakeIfAsleep(Entity creature) {
        var mind = byId.get(creature.id());
        if (mind != null && mind.asleep && isAwake(creature)) {
            schedule(mind, clock.now());
        }
    }

    private boolean isAwake(Entity creature) {
        return creature.isAbroad()
                && (around.interest().isSubscribed(creature.region())
                        || creature.isSteered()
                        || creature.owner() != 0
                        || (attended && creature.tenure() == Tenure.PLACED));
    }

    private void schedule(Mind mind, long tick) {
        if (tick < mind.wakeTick) {
            mind.wakeTick = tick;
            alarms.add(tick, mind);
        }
    }

    /**
     * Updates the behaviors whose walk has ended or whose timer is due. Claims are only requested here and resolved
     * later, so running first gives no advantage.
     */
    public void wakeDue(List<WalkEnd> walks) {
        resume(postponed, false);
        resume(costlyPostponed, true);
        walkers.forEach(walks, this::noteWalkEnd);
        for (Mind mind; (mind = alarms.poll(clock.now())) != null; ) {
            if (mind.wakeTick == alarms.polledTick() && mind.self.isAlive()) {
                thinkOrPostpone(mind);
            }
        }
    }

    private void resume(ArrayDeque<Mind> waiting, boolean costly) {
        while (!waiting.isEmpty() && account.tryBegin(costly)) {
            var mind = waiting.remove();
            mind.postponed = false;
            if (mind.self.isAlive()) {
                think(mind);
            }
        }
    }

    private void thinkOrPostpone(Mind mind) {
        if (mind.postponed) {
            return;
        }
        if (account.tryBegin(mind.costly)) {
            think(mind);
        } else {
            mind.postponed = true;
            (mind.costly ? costlyPostponed : postponed).add(mind);
        }
    }

    /** Returns how many behavior updates are due and waiting for budget. */
    public int postponed() {
        return postponed.size() + costlyPostponed.size();
    }

    /** Returns how many wake-up timers are queued, including stale ones. */
    public int alarms() {
        return alarms.size();
    }

    private long glance(WalkEnd walk) {
        var walker = walk.walker();
        var mind = byId.get(walker.id());
        var home = walker.home();
        return (mind != null && mind.behavior instanceof Wander ? 1L : 0)
                + (home == null ? 0 : home.cell().x())
                + (around.navigator().isWalking(walker) ? 1 : 0);
    }

    private void noteWalkEnd(WalkEnd walk) {
        var mind = byId.get(walk.walker().id());
        if (mind != null) {
            mind.walkEnded = true;
            mind.reached = walk.reached();
            thinkOrPostpone(mind);
        }
    }

    private void think(Mind mind) {
        long mark = account.mark();
        mind.wakeTick = Mind.NEVER;
        mind.wantedTick = Mind.NEVER;
        boolean wasAsleep = mind.asleep;
        mind.asleep = !isAwake(mind.self);
        if (!mind.asleep) {
            if (wasAsleep && !mind.isWalking()) {
                around.navigator().settle(mind.self);
            }
            mind.behavior.think(mind);
            schedule(mind, mind.wantedTick);
        }
        mind.walkEnded = false;
        mind.costly = account.charge(mind.costly, mark) > MAX_ORDINARY_NODES || PathBudgets.isLarge(mind.self.size());
    }

    /** Returns a short label for what controls a creature, for display to operators. */
    public String describe(Entity creature) {
        var mind = byId.get(creature.id());
        return mind == null
                ? "none"
                : creature.isSteered() ? "steered" : mind.behaviorName + (mind.asleep ? ", asleep" : "");
    }
}
