package dev.teem.server.core.space;

import dev.teem.content.Archetype;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.Likeness;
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
public final class Archive implements Journal.Keeper {
    private final String space;
    private final Commons commons;
    private final Parts parts;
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
    private List<SavedCreature> unknown = new ArrayList<>();

    private @Nullable RestoreQueue restoring;

    Archive(String space, Commons commons, Parts parts, Lifecycle lifecycle) {
        this.space = space;
        this.commons = commons;
        this.parts = parts;
        this.lifecycle = lifecycle;
    }

    /** Starts restoring these creatures, and retries the records whose archetype was missing until now. */
    void beginRestore(List<SavedCreature> records) {
        var all = unknown.isEmpty()
                ? records
                : Stream.concat(unknown.stream(), records.stream()).toList();
        unknown = new ArrayList<>();
        restoring = all.isEmpty()
                ? null
                : new RestoreQueue(all, id -> parts.entities().find(id) != null);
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
        var archetype =
                commons.rulebook().content().archetypes().get(saved.likeness().type());
        if (archetype == null) {
            unknown.add(saved);
            return;
        }
        var creature = revive(saved, archetype);
        var stay = saved.stay();
        if (stay != null) {
            parts.lodgings().resume(creature, stay, parts.buildings().find(stay.building()));
        }
    }

    private Entity revive(SavedCreature saved, Archetype archetype) {
        var path = saved.likeness().path();
        long now = commons.clock().now();
        var creature = saved.likeness().toCreature(archetype, Path.standing(path.at(now), now, path.yaw(), 0));
        parts.vitals().refresh(creature);
        if (saved.stay() == null) {
            lifecycle.add(creature, Appearance.SCOPE);
        } else {
            lifecycle.addInside(creature);
        }
        if (saved.link() != null) {
            parts.population().relink(creature, saved.link());
        }
        if (!saved.residence().isEmpty()) {
            parts.buildings().setResidence(creature, saved.residence());
        }
        onDisk.add(creature.id());
        justRestored.put(creature, saved);
        return creature;
    }

    void note(List<EntityChange> changes) {
        for (var change : changes) {
            var entity = change.entity();
            if (entity.isCreature() && entity.isSaved() && !isAsRestored(entity)) {
                note(entity);
            }
        }
        if (!justRestored.isEmpty()) {
            justRestored = new HashMap<>(); // Clearing would keep a table as large as the space's population.
        }
    }

    private boolean isAsRestored(Entity creature) {
        var saved = justRestored.isEmpty() ? null : justRestored.get(creature);
        return saved != null
                && creature.isAlive()
                && saved.isSameAt(commons.clock().now(), recordOf(creature));
    }

    void note(Entity creature) {
        changed.add(creature);
        commons.journal().markChanged(this);
    }

    @Override
    public void save(Journal journal) {
        for (var creature : changed) {
            if (creature.isAlive() && creature.owner() == 0) {
                onDisk.add(creature.id());
                journal.put(recordOf(creature));
            } else if (onDisk.remove(creature.id())) {
                journal.erase(recordOf(creature));
            }
        }
        changed.clear();
    }

    private SavedCreature recordOf(Entity creature) {
        return new SavedCreature(
                space,
                Likeness.of(creature),
                parts.population().linkOf(creature),
                parts.buildings().residenceOf(creature),
                parts.lodgings().stayOf(creature));
    }

    /** How many saved creatures wait for each archetype that the content does not have. */
    public SortedMap<String, Integer> unknownArchetypes() {
        var counts = new TreeMap<String, Integer>();
        unknown.forEach(saved -> counts.merge(saved.likeness().type(), 1, Integer::sum));
        return counts;
    }
}
