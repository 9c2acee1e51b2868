package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Archetype;
import dev.teem.content.BehaviorDefinition;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Interner;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A player's avatar, a creature or a drop, in one space. It holds the state that several systems read, and each field
 * has one system that writes it. Fields that clients see are written through {@link EntityStore}, which records the
 * change. {@link EntityField} lists the fields that are sent or saved, and explains how to add one.
 */
public final class Entity {
    public static final String IDLE = "idle";

    /** The entity's lifecycle: not added yet, in the world, inside a building or another creature, or removed. */
    enum Presence {
        NEW,
        IN_WORLD,
        INSIDE,
        GONE
    }

    private final long id;
    private final EntityKind kind;
    private final String type;
    private final String variant;

    // Written by EntityStore.
    Presence presence = Presence.NEW;
    boolean leaving;
    String space = "";
    private int[] path;
    long region = Regions.NONE;
    int indexInRegion;

    /** The tick on which the entity's path next enters another region, or -1 if it never does. */
    long crossingTick = -1;

    /**
     * The index of this entity's change in this tick's list, or -1. A reference instead would make the garbage
     * collector scan every entity that moved.
     */
    int changeIndex = -1;

    @Nullable
    Geofence geofence;

    int health;
    String activity = IDLE;
    String name = "";
    long owner;

    @Nullable
    Entity cargo;

    int count;
    Map<String, Bytes> attributes = Map.of();
    Map<String, ActiveEffect> effects = Map.of();
    Stats stats = Stats.NONE;

    // Written by combat.
    private @Nullable Archetype archetype;
    private boolean archetypeRemoved;
    private BodySize size;
    private StatOverrides overrides = StatOverrides.NONE;
    private long lastCombatTick = Clock.LONG_AGO;

    // Written by population.
    @Nullable
    SpawnPolicy policy;

    private @Nullable Home home;

    // Written by behavior.
    private boolean steered;
    private boolean tamed;

    // Written by player.
    private long protectedUntilTick;

    private Entity(long id, EntityKind kind, String type, String variant, BodySize size, Path path) {
        this.id = id;
        this.kind = kind;
        this.type = type;
        this.variant = variant;
        this.size = size;
        this.path = path.packed.clone();
    }

    public static Entity player(long id, String species, Path path) {
        return new Entity(id, EntityKind.PLAYER, species, "", BodySize.PLAYER, path);
    }

    public static Entity creature(long id, Archetype archetype, String variant, SpawnPolicy policy, Path path) {
        var creature = new Entity(id, EntityKind.CREATURE, archetype.name(), variant, sizeOf(archetype), path);
        creature.archetype = archetype;
        creature.policy = policy;
        return creature;
    }

    public static Entity drop(long id, String item, int count, Path path) {
        var drop = new Entity(id, EntityKind.DROP, item, "", BodySize.DROP, path);
        drop.count = count;
        return drop;
    }

    public static BodySize sizeOf(Archetype archetype) {
        return BodySize.ofBlocks(archetype.width(), archetype.height());
    }

    public long id() {
        return id;
    }

    public EntityKind kind() {
        return kind;
    }

    public boolean isPlayer() {
        return kind == EntityKind.PLAYER;
    }

    public boolean isCreature() {
        return kind == EntityKind.CREATURE;
    }

    /** A creature's archetype, a drop's item or a player's species. */
    public String type() {
        return type;
    }

    public String variant() {
        return variant;
    }

    /** Returns the name of the entity's space. */
    public String space() {
        return space;
    }

    /** Returns whether the entity is in its space, either in the world or inside a container. */
    public boolean exists() {
        return presence == Presence.IN_WORLD || presence == Presence.INSIDE;
    }

    /** Whether it has been removed from its space. */
    public boolean isGone() {
        return presence == Presence.GONE;
    }

    /** Returns whether the entity is in the world, where clients can see it, and not inside a container. */
    public boolean isInWorld() {
        return presence == Presence.IN_WORLD;
    }

    /** Whether it is in a building or a carrier. */
    public boolean isInside() {
        return presence == Presence.INSIDE;
    }

    /** Returns whether the entity will be removed at the end of this tick. */
    public boolean isLeaving() {
        return leaving;
    }

    /** Whether it is a player or creature that exists and is not a corpse. */
    public boolean isAlive() {
        return health > 0 && exists();
    }

    /** Returns a copy of the entity's path, which later moves do not change. */
    public Path path() {
        return Path.copyOf(path);
    }

    void setPath(Path next) {
        int[] written = PackedPath.overwrite(path, next.packed);
        if (written != path) { // Storing even the same array would cost a GC write barrier.
            path = written;
        }
    }

    /** Returns the position at which the entity's path ends. */
    public Position destination() {
        return PackedPath.point(path, PackedPath.END);
    }

    /** Returns the tick on which the entity's path ends. */
    public long arrivalTick() {
        return PackedPath.tick(path, PackedPath.END_TICK);
    }

    public Position positionAt(long tick) {
        return PackedPath.at(path, tick);
    }

    /**
     * Reads the start, middle and end of this object and both ends of its path array, for a {@code Prefetcher}. The
     * result has no meaning.
     */
    public long prefetch() {
        return id + health + (home == null ? 0 : 1) + path[0] + path[path.length - 1];
    }

    /** Returns the entity's region, or {@link Regions#NONE} if it is not in the world. */
    public long region() {
        return region;
    }

    /** Returns the area that the entity is expected to stay in, or null. */
    public @Nullable Geofence geofence() {
        return geofence;
    }

    public int health() {
        return health;
    }

    public String activity() {
        return activity;
    }

    public String name() {
        return name;
    }

    /** The id of the player whose pet it is, or 0. */
    public long owner() {
        return owner;
    }

    /** Returns the drop that the entity carries, or null. */
    public @Nullable Entity cargo() {
        return cargo;
    }

    /** Returns the id of the drop that the entity carries, or 0. */
    public long cargoId() {
        return cargo == null ? 0 : cargo.id;
    }

    /** Returns the size of a drop's stack, or 0 for another kind of entity. */
    public int count() {
        return count;
    }

    /** Returns the attributes as an immutable map, sorted by key. */
    public Map<String, Bytes> attributes() {
        return attributes;
    }

    /** Returns the timed effects as an immutable map, sorted by their names in the content. */
    public Map<String, ActiveEffect> effects() {
        return effects;
    }

    /** For creatures only. */
    public Archetype archetype() {
        return requireNonNull(archetype);
    }

    /** Follows the content's archetype of this creature. If that is null, the creature keeps the one that it has. */
    public void setArchetype(@Nullable Archetype current, Interner<BodySize> sizes) {
        archetypeRemoved = current == null;
        if (current != null) {
            archetype = current;
            size = sizes.intern(sizeOf(current));
        }
    }

    /**
     * Returns the maximum health that clients assume for this entity until they are told another. It is that of a
     * creature's archetype in the content, and 0 for any other entity.
     */
    public int catalogMaxHealth() {
        return archetype == null || archetypeRemoved ? 0 : archetype.health();
    }

    public BodySize size() {
        return size;
    }

    /** Returns the stats in force: those of the content, then the overrides, then the timed effects. */
    public Stats stats() {
        return stats;
    }

    public StatOverrides overrides() {
        return overrides;
    }

    public void setOverrides(StatOverrides overrides) {
        this.overrides = overrides;
    }

    /** Sets the stats of an entity that is in no space yet. In a space, {@link EntityStore#setStats} does that. */
    public void setStats(Stats base, StatOverrides overrides) {
        this.overrides = overrides;
        this.stats = overrides.applyTo(base);
    }

    public long lastCombatTick() {
        return lastCombatTick;
    }

    public void setLastCombatTick(long tick) {
        lastCombatTick = tick;
    }

    /** For creatures only. */
    public SpawnPolicy policy() {
        return requireNonNull(policy);
    }

    public void setPolicy(SpawnPolicy policy) {
        this.policy = policy;
    }

    /** Returns whether the entity is kept across restarts, as players and persistent creatures are. */
    public boolean isSaved() {
        return kind == EntityKind.PLAYER || policy == SpawnPolicy.PERSISTENT;
    }

    public @Nullable Home home() {
        return home;
    }

    public void setHome(@Nullable Home home) {
        this.home = home;
    }

    /** Returns whether a host controls the creature's movement, in place of its behavior. */
    public boolean isSteered() {
        return steered;
    }

    public void setSteered(boolean steered) {
        this.steered = steered;
    }

    /** Whether it follows its archetype's {@code tamed_behavior}. */
    public boolean isTamed() {
        return tamed;
    }

    public void setTamed(boolean tamed) {
        this.tamed = tamed;
    }

    /** Returns the behavior that a creature's archetype gives it, which depends on whether it is tamed. */
    public BehaviorDefinition behavior() {
        return tamed ? archetype().tamedGoals() : archetype().goals();
    }

    /** Returns the tick on which a player's starter protection ends. */
    public long protectedUntilTick() {
        return protectedUntilTick;
    }

    public void setProtectedUntilTick(long tick) {
        protectedUntilTick = tick;
    }

    @Override
    public String toString() {
        return (kind == EntityKind.PLAYER ? "player" : type) + " " + id;
    }
}
