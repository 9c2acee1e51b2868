package dev.teem.server.core.population.despawn;

import dev.teem.content.Category;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.combat.Combat;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.VanishCause;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.population.cap.AmbientQuotaBalancer;
import dev.teem.server.core.population.cap.PopulationCounters;
import dev.teem.server.core.population.cap.SpawnOrigin;
import dev.teem.server.core.population.spawn.DespawnReason;
import dev.teem.server.core.population.spawn.SpawnContext;
import dev.teem.server.core.population.spawn.SpawnVisibilityCheck;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Removes creatures that are no longer needed: those in a region to which no player subscribes, far from every player,
 * idle for too long, or over a cap (a limit on their number). It applies only to ambient creatures, which are a
 * spawner's unsaved background population, and encounter creatures, which come in a director's waves. Each creature is
 * checked once a second, on a tick derived from its id. A creature that a player can see is not removed.
 *
 * <p>Checks that are certain to keep a creature are left out. See {@link SuspendedChecks}.
 */
public final class DespawnSystem {
    /**
     * Wandering creatures stay this far inside the {@code far} distance, so that they do not walk out of range and
     * despawn.
     */
    private static final double FAR_MARGIN_BLOCKS = 8;

    private final SpawnContext context;
    private final Clock clock;
    private final Interest interest;
    private final PopulationCounters counters;
    private final AmbientQuotaBalancer ambientQuotas;
    private final SpawnVisibilityCheck visibility;
    private final TickQueue<SpawnOrigin> checks = new TickQueue<>(DespawnSystem::prefetch);

    /**
     * Creatures that are due to despawn but found the sight-ray budget spent. They are checked first on the next tick.
     */
    private final ArrayDeque<SpawnOrigin> awaitingRays = new ArrayDeque<>(1);

    /**
     * How many creatures have despawned on this tick. They count against the entity limit until they are removed at the
     * end of the tick.
     */
    private int despawnedThisTick;

    private final SuspendedChecks suspended;
    private int contentRevision;

    public DespawnSystem(
            SpawnContext context,
            PopulationCounters counters,
            AmbientQuotaBalancer ambientQuotas,
            SpawnVisibilityCheck visibility) {
        this.context = context;
        this.clock = context.clock();
        this.interest = context.interest();
        this.counters = counters;
        this.ambientQuotas = ambientQuotas;
        this.visibility = visibility;
        this.suspended = new SuspendedChecks(context.entities(), this::resumeChecks);
    }

    /** Schedules the next check of a creature, unless its policy never lets it despawn. */
    public void scheduleCheck(SpawnOrigin origin) {
        if (origin.policy().canDespawn()) {
            checks.add(
                    clock.nextPeriodicTick(clock.tickRate(), origin.creature().id()), origin);
        }
    }

    public void checkDue() {
        despawnedThisTick = 0;
        suspended.resumeUnsafe(contentRevision != context.contentHolder().revision() || isOverEntityLimit());
        contentRevision = context.contentHolder().revision();
        while (!awaitingRays.isEmpty() && mayCastRays()) {
            check(awaitingRays.remove());
        }
        for (SpawnOrigin origin; (origin = checks.poll(clock.now())) != null; ) {
            check(origin);
        }
    }

    /** Schedules a creature's next check, which may be on this tick. Each check that was left out would have kept it. */
    private void resumeChecks(SpawnOrigin origin) {
        long lastTick = clock.now()
                - 1
                - Math.floorMod(clock.now() - 1 - origin.creature().id(), clock.tickRate());
        origin.restartIdleTime(lastTick);
        checks.add(lastTick + clock.tickRate(), origin);
    }

    /** Reads the memory that a check will need, so that the CPU loads it early. The result has no meaning. */
    private static long prefetch(SpawnOrigin origin) {
        var player = origin.subscriber();
        return origin.creature().prefetch()
                + (player == null ? 0 : player.feet().x());
    }

    private void check(SpawnOrigin origin) {
        if (origin.hasEnded()) {
            return;
        }
        var creature = origin.creature();
        // Skip a creature that changed region on this tick: it may still be on the screen of a client whose scope it
        // has just left.
        boolean inPublishedRegion =
                creature.isInWorld() && context.entities().lastPublishedRegion(creature) == creature.region();
        // A creature inside a container is in no region. Remove it when the space is deserted, or it would keep the
        // space awake forever.
        var reason = inPublishedRegion
                ? despawnReasonOf(origin)
                : creature.isInside() && interest.isIdle() ? DespawnReason.UNLOADED : null;
        if (reason == DespawnReason.UNLOADED) {
            despawn(origin, reason);
        } else if (reason != null && !mayCastRays()) {
            awaitingRays.add(origin);
        } else if (reason != null && !isSeen(origin)) {
            despawn(origin, reason);
        } else {
            origin.cancelIdleDespawn();
            if (!inPublishedRegion || reason != null || !trySuspend(origin)) {
                scheduleCheck(origin);
            }
        }
    }

    /** Suspends the checks of a creature that has just been kept, if its own player is near enough to go on keeping it. */
    private boolean trySuspend(SpawnOrigin origin) {
        var player = origin.subscriber();
        var category = origin.currentCategory(context.contentHolder());
        if (player == null || category == null) {
            return false;
        }
        var bands = category.despawn();
        return suspended.trySuspend(
                origin, player, bands.chance() == 0 ? bands.far() : Math.min(bands.near(), bands.far()));
    }

    private boolean isOverEntityLimit() {
        return context.limit().taken() - despawnedThisTick > context.limit().limit();
    }

    /** Returns the reason to despawn a creature, or null if it stays. */
    private @Nullable DespawnReason despawnReasonOf(SpawnOrigin origin) {
        var creature = origin.creature();
        if (!interest.wasSubscribedRecently(creature.region())) {
            return DespawnReason.UNLOADED;
        }
        var category = origin.currentCategory(context.contentHolder());
        var feet = creature.positionAt(clock.now());
        if (category == null) {
            return DespawnReason.EXCESS;
        }
        var bands = category.despawn();
        boolean ownPlayerInRange = reassignToPlayer(origin, feet, category);
        if (counters.isExcess(origin, category) || isOverEntityLimit()) {
            return DespawnReason.EXCESS;
        } else if ((ownPlayerInRange && bands.chance() == 0) // No despawn band applies, so skip the distance tests.
                || interest.anyWithin(feet, bands.near())
                || isBusy(creature)) {
            origin.restartIdleTime(clock.now());
            return null;
        } else if (!ownPlayerInRange && !interest.anyWithin(feet, bands.far())) {
            return DespawnReason.FAR;
        } else if (!origin.isMarkedForIdleDespawn()
                && origin.idleTicks(clock.now()) >= bands.idleTicks()
                && new SeededRandom(context.seed(), "idle", creature.id(), clock.now()).chance(bands.chance())) {
            origin.markForIdleDespawn();
        }
        return origin.isMarkedForIdleDespawn() ? DespawnReason.IDLE : null;
    }

    /**
     * Keeps an ambient creature counted against a player within {@code far}. If its player is out of range, it moves to
     * the nearest player who has room, or to none. Returns whether it now counts against a player.
     */
    private boolean reassignToPlayer(SpawnOrigin origin, Position feet, Category category) {
        if (origin.policy() != SpawnPolicy.AMBIENT) {
            return false;
        }
        var player = origin.subscriber();
        if (player == null || !player.feet().isWithin(category.despawn().far(), feet)) {
            var nearest = ambientQuotas.nearestWithRoom(feet, category.despawn().far(), category);
            counters.reassignToPlayer(origin, nearest);
            return nearest != null;
        }
        return true;
    }

    private boolean isBusy(Entity creature) {
        return creature.isSteered()
                || Combat.isInCombat(creature, clock)
                || context.reservations().holdsAny(creature.id());
    }

    private boolean mayCastRays() {
        return context.sight().mayCheckForDespawn(context.globalSpawnState().despawnRays(clock.now()));
    }

    private boolean isSeen(SpawnOrigin origin) {
        int raysBefore = context.sight().raysThisTick();
        boolean seen =
                visibility.wouldSee(origin.creature().size(), origin.creature().positionAt(clock.now()));
        context.globalSpawnState().countDespawnRays(clock.now(), context.sight().raysThisTick() - raysBefore);
        if (seen) {
            origin.restartIdleTime(clock.now());
        }
        return seen;
    }

    private void despawn(SpawnOrigin origin, DespawnReason reason) {
        var source = origin.source();
        if (source != null) {
            String how = "removed by the " + reason.name().toLowerCase(Locale.ROOT) + " band";
            source.spawnLog().recordLoss(clock.now(), origin.creature(), how);
        }
        counters.release(origin.creature());
        despawnedThisTick++;
        context.globalSpawnState().countDespawn(reason);
        context.deferredChanges().remove(origin.creature(), VanishCause.DESPAWNED);
    }

    /** Returns whether a creature can wander to a point without becoming more likely to despawn. */
    public boolean isSafeDestination(Entity creature, Position destination) {
        var category = creature.archetype().category();
        if (category == null || !creature.policy().canDespawn()) {
            return true;
        } else if (Regions.of(destination) != creature.region() && !interest.isSubscribed(Regions.of(destination))) {
            return false;
        }
        return interest.anyWithin(destination, Math.max(0, category.despawn().far() - FAR_MARGIN_BLOCKS))
                || interest.distanceToNearest(destination)
                        <= interest.distanceToNearest(creature.positionAt(clock.now()));
    }
}
