package dev.teem.client;

import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Position;

/** A player, creature or drop as of one frame. It is immutable, so ask the {@link Scope} again for its later state. */
public final class Entity {
    private final long id;
    private final Appear.Kind kind;
    private final String archetype;
    private final String variant;
    private final Path path;
    private final EntityState state;

    Entity(Appear appear, long tick) {
        this.id = appear.getId();
        this.kind = appear.getKind();
        this.archetype = appear.getArchetype();
        this.variant = appear.getVariant();
        this.path = Path.of(appear.getMotion(), tick);
        this.state = merge(EntityState.newBuilder().setId(id), appear.getState());
    }

    private Entity(Entity before, Path path, EntityState state) {
        this.id = before.id;
        this.kind = before.kind;
        this.archetype = before.archetype;
        this.variant = before.variant;
        this.path = path;
        this.state = state;
    }

    /** Returns the id, which is never reused for another entity of this world. */
    public long id() {
        return id;
    }

    /** Player, creature or drop. */
    public Appear.Kind kind() {
        return kind;
    }

    /**
     * Returns a creature's archetype, a drop's item or a player's species. The species is empty in a world without a
     * universe.
     */
    public String archetype() {
        return archetype;
    }

    /** The archetype's variant, or empty. */
    public String variant() {
        return variant;
    }

    /** Health, activity, name and the rest, with every change so far applied. */
    public EntityState state() {
        return state;
    }

    /** The last Motion, as it was received. */
    public Motion motion() {
        return path.motion();
    }

    /** Returns the position of the feet on a whole tick, exactly as the server has it. */
    public Position positionAt(long tick) {
        return pointAt((double) tick).toPosition();
    }

    /**
     * Returns the position of the feet at a fractional tick, in blocks. For a time before the current path began, it
     * returns the path's start.
     */
    public Point pointAt(double tick) {
        return path.pointAt(tick);
    }

    /** Returns which way the entity faces at a fractional tick, in degrees: 0 is along +z and 90 along +x. */
    public float yawAt(double tick) {
        return path.yawAt(tick);
    }

    @Override
    public String toString() {
        return kind + " " + id + " (" + archetype + ")";
    }

    Entity withMotion(Motion motion, long tick) {
        return new Entity(this, Path.of(motion, tick), state);
    }

    Entity withChange(EntityState change) {
        return new Entity(this, path, merge(state.toBuilder(), change));
    }

    private static EntityState merge(EntityState.Builder state, EntityState change) {
        state.mergeFrom(change);
        change.getAttributesMap().forEach((key, value) -> {
            if (value.isEmpty()) {
                state.removeAttributes(key);
            }
        });
        return state.build();
    }
}
