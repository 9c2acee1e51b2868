package dev.teem.server.replication;

import dev.teem.content.Archetype;
import dev.teem.content.Block;
import dev.teem.content.Content;
import dev.teem.protocol.v1.Catalog;
import dev.teem.server.core.base.Clock;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds and caches the Catalog message, which describes the world's blocks and archetypes to clients. Each change
 * raises the version. A client that has an older version is sent the current catalog before its next frame.
 */
final class CatalogCache {
    /** Blocks that saved terrain holds and the content does not name. */
    private final Map<String, Block> unknownBlocks = new TreeMap<>();

    private final Clock clock;
    private Content content;
    private int dayRevision;
    private @Nullable Catalog catalog;
    private int version;
    private long hash;

    CatalogCache(Content content, Clock clock) {
        this.clock = clock;
        this.dayRevision = clock.dayRevision();
        this.content = content;
        // The first catalog makes Protobuf read its descriptors, which would hold up the tick of the first join.
        catalog();
    }

    int version() {
        return version;
    }

    /** Catches up with a reload, and with a change to the time of day. */
    @SuppressWarnings("ReferenceEquality") // A reload creates a new Content object, even from the same files.
    void update(Content current) {
        if (current != content || dayRevision != clock.dayRevision()) {
            dayRevision = clock.dayRevision();
            content = current;
            invalidate();
        }
    }

    void ensureListed(Block block) {
        if (content.block(block.name()) == null && unknownBlocks.putIfAbsent(block.name(), block) == null) {
            invalidate();
        }
    }

    private void invalidate() {
        catalog = null;
        hash = Replication.NO_CATALOG;
        version++;
    }

    /** Returns a number that is the same on all nodes whose catalogs are the same. */
    long hash() {
        if (hash == Replication.NO_CATALOG) {
            hash = UUID.nameUUIDFromBytes(catalog().toByteArray()).getMostSignificantBits();
        }
        return hash;
    }

    Catalog catalog() {
        if (catalog == null) {
            var next = Catalog.newBuilder()
                    .setDayTicks((int) content.world().dayLengthTicks())
                    .setDayOffsetTicks((int) clock.ticksSinceNoon(0));
            unknownBlocks.forEach((name, block) -> next.putBlocks(name, describe(block)));
            content.blocks().forEach((name, block) -> next.putBlocks(name, describe(block)));
            content.archetypes().forEach((name, archetype) -> next.putArchetypes(name, describe(archetype)));
            catalog = next.build();
        }
        return catalog;
    }

    private static Catalog.Block describe(Block block) {
        return Catalog.Block.newBuilder()
                .setSolid(block.solid())
                .setOpaque(block.opaque())
                .setLiquid(block.liquid())
                .setRgb(block.rgb())
                .setClimbable(block.climbable())
                .build();
    }

    private static Catalog.Archetype describe(Archetype archetype) {
        var category = archetype.category();
        return Catalog.Archetype.newBuilder()
                .setCategory(category == null ? "" : category.name())
                .setWidth((float) archetype.width())
                .setHeight((float) archetype.height())
                .setMaxHealth(archetype.health())
                .build();
    }
}
