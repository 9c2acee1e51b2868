package dev.teem.server.core.space;

import dev.teem.content.Archetype;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.entity.Path;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Saves and restores the persistent creatures of one space. Pets are saved with their owners instead. */
public final class CreaturePersistence implements DirtyTracker.Saveable {
    private final String space;
    private final WorldServices services;
    private final SpaceSystems systems;
    private final Lifecycle lifecycle;
    private final Set<Entity> changed = new LinkedHashSet<>();
    private final LongSet onDisk = new LongOpenHashSet(2);

    /**
     * The records of the creatures restored in this tick. Being restored counts as an entity change, but seldom needs a
     * write.
     */
    private Map<Entity, SavedCreature> justRestored = new HashMap<>();

    /**
     * Records whose archetype the content does not have. They stay on disk, and are restored once the content has the
     * archetype again.
     */
    private List<SavedCreature> withUnknownArchetype = new ArrayList<>();

    private @Nullable RestoreQueue restoring;

    CreaturePersistence(String space, WorldServices services, SpaceSystems systems, Lifecycle lifecycle) {
        this.space = space;
        this.services = services;
        this.systems = systems;
        this.lifecycle = lifecycle;
    }

    /** Starts restoring these creatures, and retries the records whose archetype was missing until now. */
    void beginRestore(List<SavedCreature> records) {
        var all = withUnknownArchetype.isEmpty()
                ? records
                : Stream.concat(withUnknownArchetype.stream(), records.stream()).toList();
        withUnknownArchetype = new ArrayList<>();
        restoring = all.isEmpty()
                ? null
                : new RestoreQueue(all, id -> systems.entities().find(id) != null);
    }

    boolean isRestoring() {
        return restoring != null;
    }

    /** Continues the restore for at most {@code maxRecords} records, and returns how many it processed. */
    int restore(int maxRecords) {
        var queue = restoring;
        int steps = 0;
        for (; queue != null && !queue.isEmpty() && steps < maxRecords; steps++) {
            var saved = queue.step();
            if (saved != null) {
                restore(saved);
            }
        }
        restoring = queue == null || queue.isEmpty() ? null : queue;
        return steps;
    }

    private void restore(SavedCreature saved) {
        var archetype = archetypeOf(saved);
        if (archetype == null) {
            withUnknownArchetype.add(saved);
            return;
        }
        var creature = recreate(saved, archetype, AppearCause.SCOPE);
        var occupancyRecord = saved.occupancyRecord();
        if (occupancyRecord != null) {
            systems.occupancy()
                    .restore(creature, occupancyRecord, systems.buildings().find(occupancyRecord.building()));
        }
    }

    /**
     * Adds a creature whose record another node of a cluster has written into this space. If its archetype is unknown
     * here, the record waits for the next load of the space.
     */
    public void admitTeleported(SavedCreature saved) {
        var archetype = archetypeOf(saved);
        if (archetype != null) {
            recreate(saved, archetype, AppearCause.PLACED);
        }
    }

    private @Nullable Archetype archetypeOf(SavedCreature saved) {
        return services.contentHolder()
                .content()
                .archetypes()
                .get(saved.snapshot().type());
    }

    private Entity recreate(SavedCreature saved, Archetype archetype, AppearCause cause) {
        var path = saved.snapshot().path();
        long now = services.clock().now();
        var creature = saved.snapshot().toCreature(archetype, Path.standing(path.at(now), now, path.yaw(), 0));
        systems.healthSystem().refreshStats(creature);
        if (saved.occupancyRecord() == null) {
            lifecycle.add(creature, cause);
            if (cause == AppearCause.SCOPE) {
                systems.navigator().onRestored(creature);
            }
        } else {
            lifecycle.addInside(creature);
        }
        if (saved.link() != null) {
            systems.population().relink(creature, saved.link());
        }
        if (!saved.residence().isEmpty()) {
            systems.buildings().setResidence(creature, saved.residence());
        }
        if (creature.isSaved()) {
            onDisk.add(creature.id());
            justRestored.put(creature, saved);
        } else {
            services.dirtyTracker().erase(saved); // The record only carried a placed creature here from another node.
        }
        return creature;
    }

    void markDirty(List<EntityChange> changes) {
        for (var change : changes) {
            var entity = change.entity();
            if (entity.isCreature() && entity.isSaved() && !isUnchangedSinceRestore(entity)) {
                markDirty(entity);
            }
        }
        if (!justRestored.isEmpty()) {
            justRestored = new HashMap<>(); // Clearing would keep a table as large as the space's population.
        }
    }

    private boolean isUnchangedSinceRestore(Entity creature) {
        var saved = justRestored.isEmpty() ? null : justRestored.get(creature);
        return saved != null
                && creature.isAlive()
                && saved.isSameAt(services.clock().now(), recordOf(creature));
    }

    void markDirty(Entity creature) {
        changed.add(creature);
        services.dirtyTracker().markDirty(this);
    }

    @Override
    public void save(DirtyTracker dirtyTracker) {
        for (var creature : changed) {
            if (creature.isAlive() && creature.owner() == 0) {
                onDisk.add(creature.id());
                dirtyTracker.put(recordOf(creature));
            } else if (onDisk.remove(creature.id())) {
                dirtyTracker.erase(recordOf(creature));
            }
        }
        changed.clear();
    }

    private SavedCreature recordOf(Entity creature) {
        return new SavedCreature(
                space,
                EntitySnapshot.of(creature),
                systems.population().linkOf(creature),
                systems.buildings().residenceOf(creature),
                systems.occupancy().recordOf(creature));
    }

    /** How many saved creatures wait for each archetype that the content does not have. */
    public SortedMap<String, Integer> unknownArchetypes() {
        var counts = new TreeMap<String, Integer>();
        withUnknownArchetype.forEach(saved -> counts.merge(saved.snapshot().type(), 1, Integer::sum));
        return counts;
    }
}
