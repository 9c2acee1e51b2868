package dev.teem.server.save;

import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.space.SpaceRecords;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Checks saved records against the current content, and logs one warning for each definition, such as a block or an
 * archetype, that they refer to and the content lacks. No record is dropped, so everything comes back when its
 * definition does. Thread-safe.
 */
final class MissingContentReporter {
    private static final Logger LOG = LoggerFactory.getLogger(MissingContentReporter.class);
    private static final int PLACEHOLDER_RGB = 0xFF00FF;

    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private volatile Content content;

    MissingContentReporter(Content content) {
        this.content = content;
    }

    void onContentReloaded(Content reloaded) {
        content = reloaded;
    }

    /** Returns whether the content defines a space of this name that is not a template. */
    boolean isNamedSpace(String space) {
        return content.isNamedSpace(space);
    }

    /**
     * Returns the content's block of this name. If there is none, returns a solid placeholder, so that nobody falls
     * through it, which is saved under the same name.
     */
    Block block(String name) {
        var block = content.block(name);
        if (block != null) {
            return block;
        }
        report("the block " + name, "It is kept, and is solid and opaque meanwhile.");
        return new Block(name, true, true, false, false, 0, PLACEHOLDER_RGB);
    }

    SpaceRecords check(SpaceRecords records) {
        var instanceRecord = records.instanceRecord();
        if (instanceRecord != null && isNamedSpace(instanceRecord.name())) {
            LOG.warn(
                    "The content's space {} takes over the records of one made from {}.",
                    instanceRecord.name(),
                    instanceRecord.template());
        }
        for (var spawner : records.spawners()) {
            if (!content.placements().containsKey(spawner.name())) {
                report("the placement " + spawner.name(), "Its spawner lies dormant until it returns or is deleted.");
            }
        }
        for (var building : records.buildings()) {
            if (!content.buildings().containsKey(building.name())) {
                report("the building " + building.name(), "Its record is kept.");
            }
        }
        records.creatures().forEach(creature -> checkCreature(creature.snapshot()));
        return records;
    }

    SavedPlayer check(SavedPlayer player) {
        String species = player.body().type();
        if (!species.isEmpty() && !content.species().containsKey(species)) {
            report("the species " + species, "Its players are kept.");
        }
        player.pets().forEach(this::checkCreature);
        return player;
    }

    private void checkCreature(EntitySnapshot creature) {
        if (!content.archetypes().containsKey(creature.type())) {
            report("the archetype " + creature.type(), "Its creatures are kept, and come back when it does.");
        }
    }

    /** Reports the spaces and templates that the saved world has and the content no longer defines. */
    void check(WorldManifest saved, RecordReader reader) {
        saved.spaces().forEach((name, baseTerrain) -> {
            var definition = content.spaces().get(name);
            if (definition != null && definition.template() == baseTerrain.template()) {
                return;
            }
            if (baseTerrain.template()) {
                report("the template " + name, "Any space made from it is kept, and cannot be entered meanwhile.");
                return;
            }
            var records = new AtomicLong();
            reader.forEachKey(RecordKey.space(name), key -> records.incrementAndGet());
            if (records.get() > 0) {
                report("the space " + name, "Its records (" + records + ") are kept.");
            }
        });
    }

    void report(String definition, String consequence) {
        if (reported.add(definition)) {
            LOG.warn("The saved world names {}, which the content does not have. {}", definition, consequence);
        }
    }
}
