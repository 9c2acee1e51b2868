package dev.teem.client;

import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Catalog;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Motion;
import dev.teem.protocol.v1.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A player, creature or drop as of one frame. It is immutable, so ask the {@link Scope} again for its later state. */
public final class Entity {
    private final long id;
    private final Appear.Kind kind;
    private final String archetype;
    private final String variant;
    private final Path path;
    private final EntityState state;
    private final Map<String, Long> effectEndTicks;
    private final int catalogMaxHealth;

    Entity(Appear appear, long tick, Catalog catalog) {
        this.id = appear.getId();
        this.kind = appear.getKind();
        this.archetype = appear.getArchetype();
        this.variant = appear.getVariant();
        this.path = Path.of(appear.getMotion(), tick);
        this.state = merge(EntityState.newBuilder().setId(id), appear.getState());
        this.effectEndTicks = mergeEffects(Map.of(), appear.getState(), tick);
        this.catalogMaxHealth = maxHealthIn(catalog);
    }

    private Entity(
            Entity before, Path path, EntityState state, Map<String, Long> effectEndTicks, int catalogMaxHealth) {
        this.id = before.id;
        this.kind = before.kind;
        this.archetype = before.archetype;
        this.variant = before.variant;
        this.path = path;
        this.state = state;
        this.effectEndTicks = effectEndTicks;
        this.catalogMaxHealth = catalogMaxHealth;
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

    /**
     * Health, activity, name and the rest, with every change so far applied. Its {@code max_health} may be absent and
     * its {@code effects} do not count down, so use {@link #maxHealth()} and {@link #effectTicksLeft} for those.
     */
    public EntityState state() {
        return state;
    }

    /**
     * Returns the maximum health: the last that the server sent for this entity, or else a creature's in the catalog. It
     * is 0 for a drop, and for a player on a server without the feature {@code combat}.
     */
    public int maxHealth() {
        return state.hasMaxHealth() ? state.getMaxHealth() : catalogMaxHealth;
    }

    /** Returns the names of the timed effects on this entity, sorted. An effect is listed until the server ends it. */
    public List<String> effects() {
        return effectEndTicks.keySet().stream().sorted().toList();
    }

    /**
     * Returns how many ticks an effect has left at a fractional tick, such as {@link TeemClient#estimatedTick()}. It is
     * 0 if the effect has run out by then, or if the entity does not have it.
     */
    public double effectTicksLeft(String effect, double tick) {
        Long endTick = effectEndTicks.get(effect);
        return endTick == null ? 0 : Math.max(0, endTick.doubleValue() - tick);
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
        return new Entity(this, Path.of(motion, tick), state, effectEndTicks, catalogMaxHealth);
    }

    Entity withChange(EntityState change, long tick) {
        return new Entity(
                this,
                path,
                merge(state.toBuilder(), change),
                mergeEffects(effectEndTicks, change, tick),
                catalogMaxHealth);
    }

    Entity withCatalog(Catalog catalog) {
        return new Entity(this, path, state, effectEndTicks, maxHealthIn(catalog));
    }

    /** Only creatures are looked up, since an item or a species may have the same name as an archetype. */
    private int maxHealthIn(Catalog catalog) {
        return kind == Appear.Kind.KIND_CREATURE
                ? catalog.getArchetypesOrDefault(archetype, Catalog.Archetype.getDefaultInstance())
                        .getMaxHealth()
                : 0;
    }

    private static EntityState merge(EntityState.Builder state, EntityState change) {
        state.mergeFrom(change);
        change.getAttributesMap().forEach((key, value) -> {
            if (value.isEmpty()) {
                state.removeAttributes(key);
            }
        });
        change.getEffectsMap().forEach((effect, ticksLeft) -> {
            if (ticksLeft == 0) {
                state.removeEffects(effect);
            }
        });
        return state.build();
    }

    private static Map<String, Long> mergeEffects(Map<String, Long> endTicks, EntityState change, long tick) {
        if (change.getEffectsCount() == 0) {
            return endTicks;
        }
        var merged = new HashMap<>(endTicks);
        change.getEffectsMap().forEach((effect, ticksLeft) -> {
            if (ticksLeft == 0) {
                merged.remove(effect);
            } else {
                merged.put(effect, tick + Integer.toUnsignedLong(ticksLeft));
            }
        });
        return Map.copyOf(merged);
    }
}
