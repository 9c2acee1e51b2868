package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What changed about one entity in one tick, for replication and saving. A client subscribed to the region
 * {@link #fromRegion} already knew the entity, and a client subscribed to the region {@link #toRegion} must know it now.
 */
public final class EntityChange {
    private final Entity entity;
    private final long fromRegion;
    private int fields;
    private Set<String> attributeKeys = Set.of();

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

    /** Its region at the end of the last tick, or {@link Regions#NONE}. */
    public long fromRegion() {
        return fromRegion;
    }

    /** Its region now, or {@link Regions#NONE}. */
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

    /** Whether anything but its motion changed. */
    public boolean hasState() {
        return (fields & ~bit(EntityField.MOTION)) != 0;
    }

    /** The attributes that were set or removed. */
    public Set<String> attributeKeys() {
        return attributeKeys;
    }

    void mark(EntityField field) {
        fields |= bit(field);
    }

    void markAttributes(Set<String> keys) {
        mark(EntityField.ATTRIBUTES);
        attributeKeys = new TreeSet<>(attributeKeys);
        attributeKeys.addAll(keys);
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bit(EntityField field) {
        return 1 << field.ordinal();
    }
}
