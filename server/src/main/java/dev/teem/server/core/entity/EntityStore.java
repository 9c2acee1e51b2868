package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.server.core.base.Boxes;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.TickQueue;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores the entities of one space and indexes them by region. Every change that clients can see goes through this
 * class and is recorded for the end of the tick. A walking entity is updated only when it crosses into another region.
 */
public final class EntityStore {
    /** An entity came into the world. */
    public record Appeared(Entity entity, AppearCause cause) implements Event {}

    /** An entity left the world. */
    public record Vanished(long id, VanishCause cause) implements Event {}

    /**
     * Receives a call for each entity that enters or leaves the space, whether or not it is in the world. A creature
     * inside a building or a carrier is in the space, but not in the world.
     */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void onAdded(Entity entity) {}

        default void onRemoved(Entity entity) {}
    }

    private final String space;
    private final Clock clock;
    private final Listener listener;
    private final Consumer<Event> hostEvents;
    private final Long2ObjectLinkedOpenHashMap<Entity> byId = new Long2ObjectLinkedOpenHashMap<>(2);
    private final Map<EntityKind, RegionIndex> indexes = new EnumMap<>(EntityKind.class);
    private final TickQueue<Entity> crossings =
            new TickQueue<>(Entity::prefetch, (entity, tick) -> entity.crossingTick == tick);
    private List<EntityChange> changes = new ArrayList<>();
    private List<Geofence.Exit> geofenceExits = new ArrayList<>();
    private long examined;

    public EntityStore(String space, Clock clock, Listener listener, Consumer<Event> hostEvents) {
        this.space = space;
        this.clock = clock;
        this.listener = listener;
        this.hostEvents = hostEvents;
        for (var kind : EntityKind.values()) {
            indexes.put(kind, new RegionIndex());
        }
    }

    public @Nullable Entity find(long id) {
        return byId.get(id);
    }

    /** Returns every entity, including those inside containers, in the order in which they were added. */
    public Collection<Entity> all() {
        return Collections.unmodifiableCollection(byId.values());
    }

    /**
     * Returns the entities of a kind that are in the world in a region. The list is live: copy it before moving any of
     * them.
     */
    public List<Entity> inRegion(long region, EntityKind kind) {
        return index(kind).inRegion(region);
    }

    public Position positionOf(Entity entity) {
        return entity.positionAt(clock.now());
    }

    /** Returns the entities of a kind that are in the world within a distance of a point, in blocks. */
    public List<Entity> near(Position point, double blocks, EntityKind kind) {
        var index = index(kind);
        if (index.isEmpty()) {
            return List.of();
        }
        var found = new ArrayList<Entity>();
        long regions = index.forEachTouching(Boxes.around(point.cell(), (int) Math.ceil(blocks)), neighbors -> {
            examined += neighbors.size();
            for (var entity : neighbors) {
                if (positionOf(entity).isWithin(blocks, point)) {
                    found.add(entity);
                }
            }
        });
        examined += regions;
        return found;
    }

    /** Returns how many regions and entities {@link #near} has looked at so far, so that callers can charge a budget. */
    public long examined() {
        return examined;
    }

    /** Whether a player or a creature overlaps a small box of cells. */
    public boolean anyBodyIn(Box cells) {
        var middle = Position.floorOf(cells.min());
        return Stream.of(EntityKind.PLAYER, EntityKind.CREATURE)
                .flatMap(kind -> near(middle, Regions.BLOCKS, kind).stream())
                .anyMatch(body -> body.size().cellsAt(positionOf(body)).intersects(cells));
    }

    public void add(Entity entity, AppearCause cause) {
        addInside(entity);
        bringOut(entity, entity.path(), cause);
    }

    /** Adds a creature that starts in a building or a carrier. */
    public void addInside(Entity entity) {
        Invariant.check(entity.presence == Entity.Presence.NEW, "an entity was added twice");
        entity.space = space;
        entity.presence = Entity.Presence.INSIDE;
        byId.put(entity.id(), entity);
        listener.onAdded(entity);
        changeOf(entity);
    }

    public void bringOut(Entity entity, Path path, AppearCause cause) {
        entity.presence = Entity.Presence.IN_WORLD;
        changeOf(entity).appearCause = cause;
        move(entity, path);
        hostEvents.accept(new Appeared(entity, cause));
    }

    /**
     * Takes a creature out of the world and into a container, so that no client sees it. It keeps the given position
     * until it is brought out.
     */
    public void takeInside(Entity entity, Position position) {
        removeFromWorld(entity, VanishCause.ADMITTED);
        entity.presence = Entity.Presence.INSIDE;
        entity.setPath(Path.standing(position, clock.now(), 0, 0));
    }

    public void remove(Entity entity, VanishCause cause) {
        Invariant.check(entity.exists(), "an entity was removed twice");
        removeFromWorld(entity, cause);
        entity.presence = Entity.Presence.GONE;
        byId.remove(entity.id());
        listener.onRemoved(entity);
    }

    private void removeFromWorld(Entity entity, VanishCause cause) {
        var change = changeOf(entity);
        if (entity.isInWorld()) {
            change.vanishCause = cause;
            index(entity.kind()).move(entity, Regions.NONE);
            entity.crossingTick = -1;
            exitGeofence(entity);
            hostEvents.accept(new Vanished(entity.id(), cause));
        }
    }

    /** Gives an entity that is in the world a new path. A drop that it carries gets the same path. */
    public void move(Entity entity, Path path) {
        Invariant.check(entity.isInWorld(), "an entity that is not in the world was moved");
        changeOf(entity).mark(EntityField.MOTION);
        entity.setPath(path);
        followPath(entity, path);
        if (entity.geofence != null && !entity.geofence.contains(path)) {
            exitGeofence(entity);
        }
        if (entity.cargo != null) {
            move(entity.cargo, path);
        }
    }

    /** Gives an entity a geofence that contains its present path, or removes its geofence without reporting an exit. */
    public void setGeofence(Entity entity, @Nullable Geofence geofence) {
        entity.geofence = geofence;
    }

    /** Removes an entity's geofence, if it has one, and reports the exit. */
    public void exitGeofence(Entity entity) {
        if (entity.geofence != null) {
            geofenceExits.add(new Geofence.Exit(entity, entity.geofence));
            entity.geofence = null;
        }
    }

    /** Returns and clears the exits from geofences since the last call. */
    public List<Geofence.Exit> takeGeofenceExits() {
        if (geofenceExits.isEmpty()) {
            return List.of();
        }
        var taken = geofenceExits;
        geofenceExits = new ArrayList<>();
        return taken;
    }

    /** Moves the walking entities that enter another region on this tick. Call it before anything else reads regions. */
    public void applyRegionCrossings() {
        for (Entity entity; (entity = crossings.poll(clock.now())) != null; ) {
            if (entity.crossingTick == crossings.polledTick()) {
                changeOf(entity);
                followPath(entity, entity.path());
            }
        }
    }

    public boolean anyInWorld(EntityKind kind) {
        return !index(kind).isEmpty();
    }

    private void followPath(Entity entity, Path path) {
        index(entity.kind()).move(entity, Regions.of(positionOf(entity)));
        entity.crossingTick = path.endTick() > clock.now() ? path.nextCrossing(clock.now()) : -1;
        if (entity.crossingTick >= 0) {
            crossings.add(entity.crossingTick, entity);
        }
    }

    /** Returns the entity's region as of the end of the last tick, which is what clients know. */
    public long lastPublishedRegion(Entity entity) {
        return entity.changeIndex < 0
                ? entity.region
                : changes.get(entity.changeIndex).fromRegion();
    }

    public void setHealth(Entity entity, int health) {
        mark(entity, EntityField.HEALTH, entity.health != health);
        entity.health = health;
    }

    public void setActivity(Entity entity, String activity) {
        mark(entity, EntityField.ACTIVITY, !entity.activity.equals(activity));
        entity.activity = activity;
    }

    public void setName(Entity entity, String name) {
        mark(entity, EntityField.NAME, !entity.name.equals(name));
        entity.name = name;
    }

    public void setOwner(Entity entity, long owner) {
        mark(entity, EntityField.OWNER, entity.owner != owner);
        entity.owner = owner;
    }

    public void setCargo(Entity entity, @Nullable Entity drop) {
        mark(entity, EntityField.CARRYING, entity.cargo != drop);
        entity.cargo = drop;
    }

    public void setCount(Entity entity, int count) {
        mark(entity, EntityField.COUNT, entity.count != count);
        entity.count = count;
    }

    /** Replaces the attributes; {@code changedKeys} are those that were set or removed. */
    public void setAttributes(Entity entity, SortedMap<String, Bytes> attributes, Set<String> changedKeys) {
        if (entity.presence != Entity.Presence.NEW) {
            changeOf(entity).markKeys(EntityField.ATTRIBUTES, changedKeys);
        }
        entity.attributes = Collections.unmodifiableSortedMap(attributes);
    }

    /**
     * Replaces the timed effects. Clients hear of those that began, ended or now end on another tick. They count the
     * time down themselves.
     */
    public void setEffects(Entity entity, SortedMap<String, ActiveEffect> effects) {
        var changedKeys = new TreeSet<>(entity.effects.keySet());
        effects.forEach((name, effect) -> {
            var before = entity.effects.get(name);
            if (before != null && before.endTick() == effect.endTick()) {
                changedKeys.remove(name);
            } else {
                changedKeys.add(name);
            }
        });
        var change = changeOf(entity);
        if (!changedKeys.isEmpty()) {
            change.markKeys(EntityField.EFFECTS, changedKeys);
        }
        entity.effects = effects.isEmpty() ? Map.of() : Collections.unmodifiableSortedMap(effects);
    }

    /**
     * Replaces the stats.
     *
     * @param catalogChanged whether {@link Entity#catalogMaxHealth} has just changed. Clients that relied on it must
     *     then be told the entity's maximum health, even if that stays the same.
     */
    public void setStats(Entity entity, Stats stats, boolean catalogChanged) {
        boolean differsFromNewCatalog = catalogChanged && stats.maxHealth() != entity.catalogMaxHealth();
        mark(entity, EntityField.MAX_HEALTH, differsFromNewCatalog || entity.stats.maxHealth() != stats.maxHealth());
        entity.stats = stats;
    }

    /** Marks an entity as changed so that it is saved, for a change that clients do not see. */
    public void markDirty(Entity entity) {
        changeOf(entity);
    }

    /**
     * Returns and clears this tick's changes: one for each changed entity, in the order in which they first changed.
     */
    public List<EntityChange> takeChanges() {
        if (changes.isEmpty()) {
            return List.of();
        }
        var taken = changes;
        changes = new ArrayList<>(taken.size());
        taken.forEach(change -> change.entity().changeIndex = -1);
        return taken;
    }

    private void mark(Entity entity, EntityField field, boolean differs) {
        if (differs && entity.presence != Entity.Presence.NEW) {
            changeOf(entity).mark(field);
        }
    }

    private EntityChange changeOf(Entity entity) {
        if (entity.changeIndex < 0) {
            entity.changeIndex = changes.size();
            changes.add(new EntityChange(entity));
        }
        return changes.get(entity.changeIndex);
    }

    private RegionIndex index(EntityKind kind) {
        return requireNonNull(indexes.get(kind));
    }
}
