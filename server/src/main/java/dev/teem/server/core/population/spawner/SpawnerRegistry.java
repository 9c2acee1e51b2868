package dev.teem.server.core.population.spawner;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.content.Placement;
import dev.teem.server.core.base.BoxIndex;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.SpawnOrigin;
import dev.teem.server.core.population.cap.SpawnQuota;
import dev.teem.server.core.population.spawn.SpawnContext;
import dev.teem.server.core.population.spawn.SpawnQueue;
import dev.teem.server.core.population.spawner.SavedSpawner.OperatorOverride;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds the spawners of one space, one for each placement in the content (an entry that puts a spawner definition at a
 * place), matched by name to their saved state. It wakes them when players come near, and applies operators' commands
 * to them.
 */
public final class SpawnerRegistry {
    /** A terrain edit can open up spawn cells up to this far from it, in blocks. */
    private static final int EDIT_REACH_BLOCKS = 4;

    private final SpawnContext context;
    private final Clock clock;
    private final SpawnerScheduler scheduler;
    private final SpawnQueue queue;
    private final BoxIndex<Spawner> shapes;
    private final SortedMap<String, Spawner> byName = new TreeMap<>();
    private List<Spawner> aroundPlayers = List.of();

    public SpawnerRegistry(
            SpawnContext context, SpawnerScheduler scheduler, SpawnQueue queue, BoxIndex<Spawner> shapes) {
        this.context = context;
        this.clock = context.clock();
        this.scheduler = scheduler;
        this.queue = queue;
        this.shapes = shapes;
    }

    public void restore(SavedSpawner saved) {
        byName.put(saved.name(), Spawner.restored(saved));
    }

    /**
     * Creates the missing spawners and gives the others their new definitions. Spawners with no placement become
     * dormant.
     */
    public void define(List<Placement> placements) {
        byName.values().forEach(spawner -> place(spawner, null));
        for (var placement : placements) {
            place(byName.computeIfAbsent(placement.name(), this::create), placement);
        }
        aroundPlayers =
                byName.values().stream().filter(Spawner::isAroundPlayers).toList();
        for (var spawner : byName.values()) {
            spawner.quotas().forEach(quota -> scheduler.reschedule(spawner, quota));
        }
        context.interest().players().forEach(this::wakeFor);
    }

    /**
     * Deletes a dormant spawner whose placement has moved to another space. Returns its state from before the deletion,
     * for that space to {@link #inherit}.
     */
    public SavedSpawner handOver(Spawner dormant) {
        var state = stateOf(dormant);
        setOverride(dormant, OperatorOverride.DELETED);
        return state;
    }

    public SavedSpawner stateOf(Spawner spawner) {
        return new SavedSpawner(
                context.space(),
                spawner.name(),
                spawner.id(),
                spawner.override,
                spawner.respawnsAfter(clock.now()),
                spawner.tuning);
    }

    /**
     * Handles a placement that has moved to this space. The spawner of that name takes over the respawn delays that the
     * old space handed over, and each override that it does not have itself. A second copy of the state changes nothing.
     */
    public void inherit(SavedSpawner handedOver) {
        var spawner = requireNonNull(byName.get(handedOver.name()));
        var known = new HashSet<>(spawner.respawnsAfter(clock.now()));
        for (var respawn : handedOver.respawns()) {
            if (!known.contains(respawn)) {
                spawner.effectiveQuota(respawn.player()).addRespawnDelay(respawn);
            }
        }
        spawner.tuning = handedOver.tuning().overriddenBy(spawner.tuning);
        setOverride(spawner, spawner.override == OperatorOverride.NONE ? handedOver.override() : spawner.override);
    }

    private Spawner create(String name) {
        var spawner = new Spawner(context.space(), name, context.ids().next());
        context.dirtyTracker().markDirty(spawner);
        return spawner;
    }

    private void place(Spawner spawner, @Nullable Placement placement) {
        if (spawner.hasShape()) {
            shapes.remove(spawner.shape(), spawner);
        }
        spawner.setPlacement(placement);
        if (spawner.hasShape()) {
            shapes.add(spawner.shape(), spawner);
            spawner.mergePlayerQuotas();
        }
    }

    /** Wakes the spawners that a player's subscription touches. */
    public void wakeFor(Subscriber player) {
        var scope = player.scope();
        if (scope != null) {
            shapes.intersecting(scope).forEach(spawner -> scheduler.wake(spawner, player));
            aroundPlayers.forEach(spawner -> scheduler.wake(spawner, player));
        }
    }

    /**
     * Removes per-player quotas that are no longer used. A quota outlives its player's session while it has creatures
     * or respawn delays, and nothing else removes it when those end.
     */
    public void dropUnusedQuotas() {
        aroundPlayers.forEach(spawner -> spawner.removeQuotasIf(quota -> quota.isUnused(clock.now())));
    }

    public void onEdit(Box edited) {
        var affected = Boxes.grown(edited, EDIT_REACH_BLOCKS);
        for (var spawner : shapes.intersecting(affected)) {
            var quota = spawner.findQuota(0);
            if (quota != null && spawner.points().isEmpty()) {
                var random = new SeededRandom(context.seed(), "edit", spawner.id(), clock.now());
                quota.searchState().onEdit(requireNonNull(affected.intersection(spawner.shape())), random);
            }
        }
    }

    /** Starts the respawn delay for a killed creature, scaled by the spawner's {@code crowd_scaling} and by a host's factor. */
    public void startRespawnDelay(Spawner spawner, SpawnOrigin origin) {
        if (spawner.placement() != null) {
            var random = new SeededRandom(
                    context.seed(), "respawn", origin.creature().id(), clock.now());
            long delayTicks = random.roll(spawner.definition().respawnDelayTicks());
            var scaling = spawner.definition().crowdScaling();
            if (scaling != null) {
                delayTicks = Math.round(delayTicks * scaling.factorFor(crowdAt(spawner, origin.creature())));
            }
            origin.startRespawnDelay(clock.now() + spawner.tuning.scaleDelay(delayTicks));
            context.dirtyTracker().markDirty(spawner);
        }
    }

    /**
     * Counts the players who are subscribed to a spawner. A spawner that follows players has no area of its own, so the
     * place where its creature died stands in for it.
     */
    private int crowdAt(Spawner spawner, Entity killed) {
        var area = spawner.hasShape()
                ? spawner.shape()
                : killed.size().cellsAt(context.entities().positionOf(killed));
        return context.interest().touching(area).size();
    }

    /**
     * Applies an operator's decision to enable, disable or delete a spawner. Deleting leaves its creatures alive, but
     * they no longer count against it.
     */
    public void setOverride(Spawner spawner, OperatorOverride override) {
        spawner.override = override;
        context.dirtyTracker().markDirty(spawner);
        queue.withdraw(request -> !request.quota().source().isEnabled());
        if (spawner.isDeleted()) {
            spawner.quotas().forEach(quota -> quota.detachCreatures(context.entities()::markDirty));
            if (spawner.placement() == null) {
                byName.remove(spawner.name());
            }
        }
        context.interest().players().forEach(this::wakeFor);
    }

    /** Applies a host's overrides. Spawns that were queued under a higher cap are withdrawn. */
    public void tune(Spawner spawner, OperatorOverride override, SpawnerTuning tuning) {
        int capBefore = spawner.maxAlive();
        spawner.tuning = tuning;
        if (spawner.maxAlive() < capBefore) {
            queue.withdraw(request -> request.quota().source() == spawner);
            spawner.quotas().forEach(SpawnQuota::onCapLowered);
            // This resumes the despawn checks that were suspended, so that they find the excess.
            spawner.creatures().forEach(context.entities()::exitGeofence);
        }
        setOverride(spawner, override);
    }

    /** Gives a turn now, at full effort, to each awake spawner with a rule that reads one of these flags. */
    public void onFlagsSwitched(Set<String> flags) {
        for (var spawner : byName.values()) {
            if (spawner.isActive()
                    && spawner.definition().rules().stream()
                            .anyMatch(rule -> rule.conditions().readsAnyFlag(flags))) {
                for (var quota : spawner.quotas()) {
                    quota.searchState().resetBackOff();
                    scheduler.scheduleNow(quota);
                }
            }
        }
    }

    /**
     * Ends a spawner's respawn delays and gives it a turn now that ignores {@code catch_up_max}. Visibility checks and
     * caps still apply.
     */
    public void fill(Spawner spawner) {
        for (var quota : spawner.quotas()) {
            quota.startFilling();
            scheduler.scheduleNow(quota);
        }
        context.dirtyTracker().markDirty(spawner);
    }

    public @Nullable Spawner find(String name) {
        return byName.get(name);
    }

    /** Returns all spawners sorted by name, including dormant and deleted ones. */
    public Collection<Spawner> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** Returns one line of text on what a spawner is doing, or why it is not spawning. */
    public String describeState(Spawner spawner) {
        return SpawnerDiagnostics.of(spawner, context);
    }
}
