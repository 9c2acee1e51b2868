package dev.teem.server.core.population;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Tenure;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.terrain.Terrain;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Schedules and runs the turns (spawn attempts) of one space's spawners. A spawner's quota has a turn scheduled while a
 * player's subscription touches the spawner's shape or, if the spawner follows players, while the quota's player is
 * subscribed.
 */
final class Turns {
    /** A shape that covers more x, z positions than this is searched only near one of its players on each turn. */
    private static final long MOST_STACKS = 1 << 16;

    private final Clock clock;
    private final Ecology ecology;
    private final Terrain terrain;
    private final Interest interest;
    private final Muster muster;
    private final TickQueue<Lot> scheduled = TickQueue.keeping((lot, tick) -> lot.active && lot.turnTick == tick);

    /** The quotas whose turn is due. They wait here, in order, while there is no budget left. */
    private final Set<Lot> due = new LinkedHashSet<>();

    /** The box that {@link #prepare} requested last. The next field holds the tick. */
    private @Nullable Box prepared;

    private long preparedTick;

    Turns(Habitat habitat, Muster muster) {
        this.clock = habitat.clock();
        this.ecology = habitat.ecology();
        this.terrain = habitat.terrain();
        this.interest = habitat.interest();
        this.muster = muster;
    }

    /**
     * Starts a spawner's turns for a player whose subscription touches it, and requests the terrain that it will need.
     */
    void wake(Spawner spawner, Subscriber player) {
        if (!spawner.isEnabled() || player.scope() == null) {
            return;
        }
        var lot = spawner.lot(spawner.isAroundPlayers() ? player.id() : 0);
        var useful = reachOf(spawner, player);
        if (useful != null
                && (!lot.active || spawner.isAroundPlayers())
                && spawner.points().isEmpty()) {
            prepare(useful);
        }
        if (!lot.active) {
            spawner.points().stream()
                    .filter(player.scope()::contains)
                    .forEach(cell -> terrain.need(cell.x(), cell.z()));
            lot.active = true;
            lot.prospects.startAfresh();
            schedule(lot, nextBeat(spawner, lot));
        }
    }

    /**
     * Requests the terrain of a box, unless the same box was just requested. Large overlapping spawners all request the
     * same box around a player.
     */
    private void prepare(Box ground) {
        if (preparedTick != clock.now() || !ground.equals(prepared)) {
            prepared = ground;
            preparedTick = clock.now();
            terrain.need(ground);
        }
    }

    /**
     * Returns the part of a spawner's area that is in a player's subscription and within spawn distance of that player,
     * or null.
     */
    private static @Nullable Box reachOf(Spawner spawner, Subscriber player) {
        var near = Call.bandOf(player, spawner.definition().distance()).intersection(requireNonNull(player.scope()));
        return near == null || spawner.isAroundPlayers() ? near : near.intersection(spawner.shape());
    }

    /** Moves an active quota's next turn forward to this tick. */
    void hurry(Lot lot) {
        if (lot.active) {
            schedule(lot, clock.now());
        }
    }

    /** Schedules a quota's next turn again, after a reload that may have changed the spawner's cadence. */
    void reschedule(Spawner spawner, Lot lot) {
        if (lot.active) {
            schedule(lot, spawner.isEnabled() ? nextBeat(spawner, lot) : clock.now());
        }
    }

    private void schedule(Lot lot, long tick) {
        lot.turnTick = tick;
        scheduled.add(tick, lot);
    }

    private long nextBeat(Spawner spawner, Lot lot) {
        return clock.nextBeat(spawner.definition().cadenceTicks(), spawner.id() + lot.player);
    }

    void takeDue() {
        for (Lot lot; (lot = scheduled.poll(clock.now())) != null; ) {
            if (lot.active && lot.turnTick == scheduled.polledTick()) {
                due.add(lot);
            }
        }
        for (var lots = due.iterator(); lots.hasNext() && muster.hasBudget(); ) {
            var lot = lots.next();
            lots.remove();
            take((Spawner) lot.breeder, lot);
        }
    }

    private void take(Spawner spawner, Lot lot) {
        muster.chargeTurn(0);
        if (!isAttended(spawner, lot)) {
            lot.active = false;
            if (lot.isUnused(clock.now())) {
                spawner.lots.remove(lot.player, lot);
            }
            return;
        }
        long next = nextBeat(spawner, lot);
        if (lot.room(clock.now()) == 0) {
            ecology.countRejection(Rejection.MAX_ALIVE);
        } else if (spawner.tenure() != Tenure.AMBIENT || ecology.isAmbientSpawning()) {
            var made = muster.answer(callOf(spawner, lot, next));
            if (lot.prospects.isBackedOff()) {
                next = Math.max(next, clock.now() + clock.seconds(1));
            } else if (made.unfinished()) {
                next = Math.min(next, clock.now() + clock.seconds(0.25));
            }
        }
        lot.filling = false;
        schedule(lot, next);
    }

    /** Returns whether the spawner is enabled and a player's subscription still keeps this quota active. */
    private boolean isAttended(Spawner spawner, Lot lot) {
        if (!spawner.isEnabled() || spawner.isAroundPlayers() == (lot.player == 0)) {
            return false;
        } else if (spawner.hasShape()) {
            return interest.isTouched(spawner.shape());
        }
        var player = interest.find(lot.player);
        return player != null && player.scope() != null;
    }

    private Call callOf(Spawner spawner, Lot lot, long nextTurn) {
        var players = spawner.hasShape()
                ? interest.touching(spawner.shape())
                : List.of(requireNonNull(interest.find(lot.player)));
        muster.chargeTurn(players.size() + spawner.points().size());
        var definition = spawner.definition();
        var dice = muster.diceFor(lot, "ground");
        var player = players.get((int) dice.below(players.size()));
        int room = lot.room(clock.now());
        int pace = lot.filling ? room : definition.catchUpMax();
        return new Call(
                lot,
                spawner.tenure(),
                definition.rules(),
                groundOf(spawner, lot, player, dice),
                spawner.isAroundPlayers() ? player : null,
                definition.distance(),
                definition.leash(),
                pace == 0 ? 0 : room,
                pace,
                nextTurn);
    }

    private static Ground groundOf(Spawner spawner, Lot lot, Subscriber player, Dice dice) {
        if (!spawner.points().isEmpty()) {
            return new Ground.Listed(spawner.freePoints(lot), dice);
        }
        boolean whole = spawner.hasShape()
                && (long) spawner.shape().sizeX() * spawner.shape().sizeZ() <= MOST_STACKS;
        var reach = whole ? null : reachOf(spawner, player);
        return reach == null ? lot.prospects.resume(spawner.shape(), dice) : new Ground.Area(reach, dice);
    }
}
