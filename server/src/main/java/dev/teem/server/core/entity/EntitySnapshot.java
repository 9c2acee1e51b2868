package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Archetype;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of an avatar or a creature, used to save it or to move it to another space. It holds the entity's
 * identity, its path, and the value of every field in {@link EntityField#SAVED}. A new field needs no code here.
 */
public final class EntitySnapshot {
    private final long id;
    private final String type;
    private final String variant;
    private final Path path;

    /** The values of the saved fields, in the order of {@link EntityField#SAVED}. */
    private final @Nullable Object[] values;

    private EntitySnapshot(long id, String type, String variant, Path path, @Nullable Object[] values) {
        this.id = id;
        this.type = type;
        this.variant = variant;
        this.path = path;
        this.values = values;
    }

    public static EntitySnapshot of(Entity entity) {
        return of(entity.id(), entity.type(), entity.variant(), entity.path(), field -> field.valueIn(entity));
    }

    /** Creates a snapshot, and asks {@code valueOf} for each saved field. A value has the type of the field's getter. */
    public static EntitySnapshot of(
            long id, String type, String variant, Path path, Function<EntityField, @Nullable Object> valueOf) {
        @Nullable Object[] values = new Object[EntityField.SAVED.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf.apply(EntityField.SAVED.get(i));
        }
        return new EntitySnapshot(id, type, variant, path, values);
    }

    /** Returns a copy with another path. */
    public EntitySnapshot withPath(Path other) {
        return new EntitySnapshot(id, type, variant, other, values);
    }

    /** Creates an avatar from this snapshot. The avatar is not in any space yet. */
    public Entity toPlayer(Path standing) {
        return restoreFields(Entity.player(id, type, standing));
    }

    /** Creates a creature from this snapshot. The creature is not in any space yet. */
    public Entity toCreature(Archetype archetype, Path standing) {
        return restoreFields(Entity.creature(id, archetype, variant, requireNonNull(policy()), standing));
    }

    private Entity restoreFields(Entity entity) {
        for (int i = 0; i < values.length; i++) {
            EntityField.SAVED.get(i).restore(entity, values[i]);
        }
        return entity;
    }

    public long id() {
        return id;
    }

    /** Returns a creature's archetype or a player's species. */
    public String type() {
        return type;
    }

    public String variant() {
        return variant;
    }

    public Path path() {
        return path;
    }

    /** Returns the value of a saved field. */
    public @Nullable Object get(EntityField field) {
        return values[EntityField.SAVED.indexOf(field)];
    }

    /** Returns the value of a saved field that is never null, as the type that the caller expects. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // An enum constant cannot carry its value's type.
    public <T> T require(EntityField field) {
        return (T) requireNonNull(get(field));
    }

    /** Returns a creature's spawn policy, or null for a player. */
    public @Nullable SpawnPolicy policy() {
        return (SpawnPolicy) get(EntityField.POLICY);
    }

    public int health() {
        return require(EntityField.HEALTH);
    }

    public String activity() {
        return require(EntityField.ACTIVITY);
    }

    public String name() {
        return require(EntityField.NAME);
    }

    public Map<String, Bytes> attributes() {
        return require(EntityField.ATTRIBUTES);
    }

    public Map<String, ActiveEffect> effects() {
        return require(EntityField.EFFECTS);
    }

    public StatOverrides overrides() {
        return require(EntityField.OVERRIDES);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntitySnapshot that
                && id == that.id
                && type.equals(that.type)
                && variant.equals(that.variant)
                && path.equals(that.path)
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, type, variant, path, Arrays.hashCode(values));
    }

    @Override
    public String toString() {
        var text = new StringJoiner(", ", type + " " + id + " [", "]");
        text.add("variant=" + variant).add("path=" + path);
        EntityField.SAVED.forEach(field -> text.add(field + "=" + get(field)));
        return text.toString();
    }
}
