package dev.teem.server.core.entity;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Declares the fields of an {@link Entity} that clients see or that are saved. The values live in plain Java fields of
 * the entity, which the tick reads directly. The code that treats all fields alike works from this list:
 *
 * <ul>
 *   <li>{@link EntityChange} records which fields changed in a tick, and for a map which keys.
 *   <li>{@link EntitySnapshot} copies the saved fields, for a checkpoint or a move to another space.
 *   <li>A replay's {@code StateHash} covers every field.
 * </ul>
 *
 * <p>To add a field:
 *
 * <ol>
 *   <li>Add a Java field of the same name to {@link Entity}, with a getter. Its values must be immutable.
 *   <li>Add a constant here.
 *   <li>If clients see it, add a setter to {@link EntityStore} that marks it as changed.
 *   <li>Add its case to the switches in {@code EntityEncoding} (the wire) and {@code EntitySnapshotCodec} (the disk).
 *       The build fails until both have it.
 * </ol>
 */
@SuppressWarnings("ImmutableEnumChecker") // The getters and setters are lambdas without state.
public enum EntityField {
    /** The path. It has its own message on the wire and its own place in a snapshot, since it changes most often. */
    MOTION(Use.SENT, Entity::path),

    HEALTH(Use.SENT_AND_SAVED, Entity::health, (entity, health) -> entity.health = health),
    ACTIVITY(Use.SENT_AND_SAVED, Entity::activity, (entity, activity) -> entity.activity = activity),
    NAME(Use.SENT_AND_SAVED, Entity::name, (entity, name) -> entity.name = name),
    OWNER(Use.SENT_AND_SAVED, Entity::owner, (entity, owner) -> entity.owner = owner),
    CARRYING(Use.SENT, Entity::cargoId),
    COUNT(Use.SENT, Entity::count),
    ATTRIBUTES(Use.SENT_AND_SAVED, Entity::attributes, (entity, attributes) -> entity.attributes = attributes),
    MAX_HEALTH(Use.SENT, entity -> entity.stats().maxHealth()),
    EFFECTS(Use.SENT_AND_SAVED, Entity::effects, (entity, effects) -> entity.effects = effects),

    POLICY(Use.SAVED, entity -> entity.policy, Entity::setPolicy),
    OVERRIDES(Use.SAVED, Entity::overrides, (entity, overrides) -> entity.setStats(Stats.NONE, overrides)),
    TAMED(Use.SAVED, Entity::isTamed, Entity::setTamed),
    HOME(Use.SAVED, Entity::home, Entity::setHome);

    /** Whether a field is sent to clients, saved, or both. A saved field also moves with its entity between spaces. */
    private enum Use {
        SENT,
        SAVED,
        SENT_AND_SAVED
    }

    public static final List<EntityField> ALL = List.of(values());

    /** The fields that clients receive as an entity's state: all that are sent, except {@link #MOTION}. */
    public static final List<EntityField> SENT_STATE = Arrays.stream(values())
            .filter(field -> field.use != Use.SAVED && field != MOTION)
            .toList();

    /** The fields that an {@link EntitySnapshot} holds beside the entity's identity and path. */
    public static final List<EntityField> SAVED =
            Arrays.stream(values()).filter(field -> field.use != Use.SENT).toList();

    private final Use use;
    private final Function<Entity, ? extends @Nullable Object> getter;
    private final BiConsumer<Entity, @Nullable Object> setter;

    /** Declares a field that is not saved, and so is never restored. */
    EntityField(Use use, Function<Entity, Object> getter) {
        this(use, getter, (entity, value) -> {
            throw new IllegalStateException("a saved entity field was declared without a setter");
        });
    }

    /** Declares a saved field. The setter restores a value from a snapshot into an entity that is in no space yet. */
    @SuppressWarnings("unchecked") // A snapshot holds values of the getter's type.
    <T> EntityField(Use use, Function<Entity, @Nullable T> getter, BiConsumer<Entity, T> setter) {
        this.use = use;
        this.getter = getter;
        this.setter = (BiConsumer<Entity, @Nullable Object>) setter;
    }

    /** Returns this field's value in an entity, boxed. Code that needs one particular field calls its getter. */
    public @Nullable Object valueIn(Entity entity) {
        return getter.apply(entity);
    }

    void restore(Entity entity, @Nullable Object value) {
        setter.accept(entity, value);
    }
}
