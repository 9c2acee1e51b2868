package dev.teem.server.core.population.spawner;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.geometry.TerrainLoader;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnQuota;
import dev.teem.server.core.population.search.Rejection;
import dev.teem.server.core.population.search.SpawnCellSampler;
import dev.teem.server.core.population.spawn.GlobalSpawnState;
import dev.teem.server.core.population.spawn.SpawnContext;
import dev.teem.server.core.population.spawn.SpawnPlanner;
import dev.teem.server.core.population.spawn.SpawnRequest;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Schedules and runs the turns (spawn attempts) of one space's spawners. Turns belong to quotas, the counts under
 * {@code max_alive}: a spawner has one, or one for each player if it follows players. A quota has a turn scheduled
 * while a player's subscription touches the spawner's shape or, if the spawner follows players, while the quota's
 * player is subscribed.
 */
public final class SpawnerScheduler {
    /** A shape that covers more x, z positions than this is searched only near one of its players on each turn. */
    private static final long MAX_STACKS = 1 << 16;

    private final Clock clock;
    private final GlobalSpawnState globalSpawnState;
    private final TerrainLoader terrain;
    private final Interest interest;
    private final SpawnPlanner planner;
    private final TickQueue<SpawnQuota> scheduled = TickQueue.withFilter(SpawnQuota::hasTurnAt);

    /** The quotas whose turn is due. They wait here, in order, while there is no budget left. */
    private final Set<SpawnQuota> due = new LinkedHashSet<>();

    /** The box that {@link #requestTerrain} requested last. The next field holds the tick. */
    private @Nullable Box lastRequestedBox;

    private long lastRequestTick;

    public SpawnerScheduler(SpawnContext context, SpawnPlanner planner) {
        this.clock = context.clock();
        this.globalSpawnState = context.globalSpawnState();
        this.terrain = context.terrain().loader();
        this.interest = context.interest();
        this.planner = planner;
    }

    /**
     * Starts a spawner's turns for a player whose subscription touches it, and requests the terrain that it will need.
     */
    void wake(Spawner spawner, Subscriber player) {
        if (!spawner.isEnabled() || player.scope() == null) {
            return;
        }
        var quota = spawner.quotaFor(spawner.isAroundPlayers() ? player.id() : 0);
        var spawnable = spawnableBox(spawner, player);
        if (spawnable != null
                && (!quota.isActive() || spawner.isAroundPlayers())
                && spawner.points().isEmpty()) {
            requestTerrain(spawnable);
        }
        if (!quota.isActive()) {
            spawner.points().stream()
                    .filter(player.scope()::contains)
                    .forEach(cell -> terrain.requestLoad(new Box(cell, cell)));
            quota.activate();
            schedule(quota, nextTurnTick(spawner, quota));
        }
    }

    /**
     * Requests the terrain of a box, unless the same box was just requested. Large overlapping spawners all request the
     * same box around a player.
     */
    private void requestTerrain(Box ground) {
        if (lastRequestTick != clock.now() || !ground.equals(lastRequestedBox)) {
            lastRequestedBox = ground;
            lastRequestTick = clock.now();
            terrain.requestLoad(ground);
        }
    }

    /**
     * Returns the part of a spawner's area that is in a player's subscription and within spawn distance of that player,
     * or null.
     */
    private static @Nullable Box spawnableBox(Spawner spawner, Subscriber player) {
        var near = SpawnRequest.spawnBandBox(player, spawner.definition().distance())
                .intersection(requireNonNull(player.scope()));
        return near == null || spawner.isAroundPlayers() ? near : near.intersection(spawner.shape());
    }

    /** Moves an active quota's next turn forward to this tick. */
    void scheduleNow(SpawnQuota quota) {
        if (quota.isActive()) {
            schedule(quota, clock.now());
        }
    }

    /** Schedules a quota's next turn again, after a reload that may have changed the spawner's cadence. */
    void reschedule(Spawner spawner, SpawnQuota quota) {
        if (quota.isActive()) {
            schedule(quota, spawner.isEnabled() ? nextTurnTick(spawner, quota) : clock.now());
        }
    }

    private void schedule(SpawnQuota quota, long tick) {
        quota.setNextTurn(tick);
        scheduled.add(tick, quota);
    }

    private long nextTurnTick(Spawner spawner, SpawnQuota quota) {
        return clock.nextPeriodicTick(spawner.definition().cadenceTicks(), spawner.id() + quota.player());
    }

    public void runDueTurns() {
        for (SpawnQuota quota; (quota = scheduled.poll(clock.now())) != null; ) {
            if (quota.hasTurnAt(scheduled.polledTick())) {
                due.add(quota);
            }
        }
        for (var quotas = due.iterator(); quotas.hasNext() && planner.hasBudget(); ) {
            var quota = quotas.next();
            quotas.remove();
            runTurn((Spawner) quota.source(), quota);
        }
    }

    private void runTurn(Spawner spawner, SpawnQuota quota) {
        planner.chargeTurn(0);
        if (!shouldStayActive(spawner, quota)) {
            quota.deactivate();
            if (quota.isUnused(clock.now())) {
                spawner.removeQuota(quota);
            }
            return;
        }
        long next = nextTurnTick(spawner, quota);
        if (quota.available(clock.now()) == 0) {
            globalSpawnState.countRejection(Rejection.MAX_ALIVE);
        } else if (spawner.policy() != SpawnPolicy.AMBIENT || globalSpawnState.isAmbientSpawning()) {
            var result = planner.plan(requestFor(spawner, quota, next));
            if (quota.searchState().isBackedOff()) {
                next = Math.max(next, clock.now() + clock.secondsToTicks(1));
            } else if (result.unfinished()) {
                next = Math.min(next, clock.now() + clock.secondsToTicks(0.25));
            }
        }
        quota.stopFilling();
        schedule(quota, next);
    }

    /** Returns whether the spawner is enabled and a player's subscription still keeps this quota active. */
    private boolean shouldStayActive(Spawner spawner, SpawnQuota quota) {
        if (!spawner.isEnabled() || spawner.isAroundPlayers() == (quota.player() == 0)) {
            return false;
        } else if (spawner.hasShape()) {
            return interest.isTouched(spawner.shape());
        }
        var player = interest.find(quota.player());
        return player != null && player.scope() != null;
    }

    private SpawnRequest requestFor(Spawner spawner, SpawnQuota quota, long nextTurn) {
        var players = spawner.hasShape()
                ? interest.touching(spawner.shape())
                : List.of(requireNonNull(interest.find(quota.player())));
        planner.chargeTurn(players.size() + spawner.points().size());
        var definition = spawner.definition();
        var random = planner.randomFor(quota, "ground");
        var player = players.get((int) random.nextLongBelow(players.size()));
        int room = quota.available(clock.now());
        int pace = quota.isFilling() ? room : definition.catchUpMax();
        return new SpawnRequest(
                quota,
                spawner.policy(),
                definition.rules(),
                samplerFor(spawner, quota, player, random),
                spawner.isAroundPlayers() ? player : null,
                definition.distance(),
                definition.leash(),
                pace == 0 ? 0 : room,
                pace,
                nextTurn);
    }

    private static SpawnCellSampler samplerFor(
            Spawner spawner, SpawnQuota quota, Subscriber player, SeededRandom random) {
        if (!spawner.points().isEmpty()) {
            return new SpawnCellSampler.ListedPoints(spawner.freePoints(quota), random);
        }
        boolean searchWholeShape = spawner.hasShape()
                && (long) spawner.shape().sizeX() * spawner.shape().sizeZ() <= MAX_STACKS;
        var nearPlayer = searchWholeShape ? null : spawnableBox(spawner, player);
        return nearPlayer == null
                ? quota.searchState().samplerFor(spawner.shape(), random)
                : new SpawnCellSampler.Area(nearPlayer, random);
    }
}
