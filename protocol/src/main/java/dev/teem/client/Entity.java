package dev.teem.client;

import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Position;

/** A player, creature or drop as of one frame. Immutable: ask the {@link Scope} again for later news. */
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

    /** Never used for another entity of this world. */
    public long id() {
        return id;
    }

    /** Player, creature or drop. */
    public Appear.Kind kind() {
        return kind;
    }

    /** A creature's archetype, a drop's item or a player's species, which is empty in a world without a universe. */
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

    /** Where the feet are on a whole tick, exactly as the server has it. */
    public Position positionAt(long tick) {
        return pointAt((double) tick).toPosition();
    }

    /** Where the feet are at any time, in blocks. Before its current path began, that is the path's start. */
    public Point pointAt(double tick) {
        return path.pointAt(tick);
    }

    /** Which way it faces at any time, in degrees: 0 is along +z and 90 along +x. */
    public float yawAt(double tick) {
        return path.yawAt(tick);
    }

    @Override
    public String toString() {
        return kind + " " + id + " (" + archetype + ")";
    }

    Entity moved(Motion motion, long tick) {
        return new Entity(this, Path.of(motion, tick), state);
    }

    Entity changed(EntityState change) {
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
