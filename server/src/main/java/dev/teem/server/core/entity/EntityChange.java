package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What changed about one entity in one tick, for replication and saving. A client subscribed to the region
 * {@link #fromRegion} already knew the entity, and a client subscribed to the region {@link #toRegion} must know it
 * now. A region is a cube of 64 blocks a side, named by a key that {@code Regions} packs. It is {@code Regions.NONE}
 * where the entity was not in the world.
 */
public final class EntityChange {
    private final Entity entity;
    private final long fromRegion;

    /** The changed fields, as one bit for each {@link EntityField}. */
    private int fields;

    /** The changed keys of each field that is a map. */
    private Map<EntityField, Set<String>> changedKeys = Map.of();

    @Nullable
    AppearCause appearCause;

    @Nullable
    VanishCause vanishCause;

    EntityChange(Entity entity) {
        this.entity = entity;
        this.fromRegion = entity.region;
    }

    public Entity entity() {
        return entity;
    }

    /** Returns the entity's region at the end of the last tick, or {@link Regions#NONE}. */
    public long fromRegion() {
        return fromRegion;
    }

    /** Returns the entity's region now, or {@link Regions#NONE}. */
    public long toRegion() {
        return entity.region;
    }

    /**
     * Returns why the entity entered the world. Valid if {@link #fromRegion} is {@link Regions#NONE} and {@link #toRegion} is not.
     */
    public AppearCause appearCause() {
        return requireNonNull(appearCause);
    }

    /** Returns why the entity left the world. Valid if {@link #toRegion} is {@link Regions#NONE} and {@link #fromRegion} is not. */
    public VanishCause vanishCause() {
        return requireNonNull(vanishCause);
    }

    public boolean has(EntityField field) {
        return (fields & bit(field)) != 0;
    }

    /** Returns whether a field that clients see changed, other than the motion. */
    public boolean hasState() {
        return (fields & ~bit(EntityField.MOTION)) != 0;
    }

    /** Returns the keys that were set or removed in a field that is a map, in sorted order. */
    public Set<String> changedKeys(EntityField field) {
        return changedKeys.getOrDefault(field, Set.of());
    }

    void mark(EntityField field) {
        fields |= bit(field);
    }

    void markKeys(EntityField field, Set<String> keys) {
        mark(field);
        if (changedKeys.isEmpty()) {
            changedKeys = new EnumMap<>(EntityField.class);
        }
        changedKeys.computeIfAbsent(field, unused -> new TreeSet<>()).addAll(keys);
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bit(EntityField field) {
        return 1 << field.ordinal();
    }
}
