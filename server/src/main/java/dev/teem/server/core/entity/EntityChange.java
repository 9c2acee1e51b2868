package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What changed about one entity in one tick, for replication and saving. A client subscribed to the region
 * {@link #from} already knew the entity, and a client subscribed to the region {@link #to} must know it now.
 */
public final class EntityChange {
    private final Entity entity;
    private final long from;
    private int fields;
    private Set<String> attributeKeys = Set.of();

    @Nullable
    Appearance appearance;

    @Nullable
    Departure departure;

    EntityChange(Entity entity) {
        this.entity = entity;
        this.from = entity.region;
    }

    public Entity entity() {
        return entity;
    }

    /** Its region at the end of the last tick, or {@link Regions#NONE}. */
    public long from() {
        return from;
    }

    /** Its region now, or {@link Regions#NONE}. */
    public long to() {
        return entity.region;
    }

    /**
     * Returns why the entity entered the world. Valid if {@link #from} is {@link Regions#NONE} and {@link #to} is not.
     */
    public Appearance appearance() {
        return requireNonNull(appearance);
    }

    /** Returns why the entity left the world. Valid if {@link #to} is {@link Regions#NONE} and {@link #from} is not. */
    public Departure departure() {
        return requireNonNull(departure);
    }

    public boolean has(Field field) {
        return (fields & bit(field)) != 0;
    }

    /** Whether anything but its motion changed. */
    public boolean hasState() {
        return (fields & ~bit(Field.MOTION)) != 0;
    }

    /** The attributes that were set or removed. */
    public Set<String> attributeKeys() {
        return attributeKeys;
    }

    void mark(Field field) {
        fields |= bit(field);
    }

    void markAttributes(Set<String> keys) {
        mark(Field.ATTRIBUTES);
        attributeKeys = new TreeSet<>(attributeKeys);
        attributeKeys.addAll(keys);
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
    private static int bit(Field field) {
        return 1 << field.ordinal();
    }
}
