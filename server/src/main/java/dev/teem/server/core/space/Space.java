package dev.teem.server.core.space;

import dev.teem.content.Archetype;
import dev.teem.content.Content;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.navigation.Navigator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One separate map, such as a continent, a dungeon or a homeworld, with its own terrain and entities. The tick calls its
 * phase methods, from {@link #updateInterest} to {@link #flush}, in the order in which they are declared.
 */
public final class Space {
    private final String name;
    private final @Nullable SavedSpace instanceRecord;
    private final WorldServices services;
    private final Clock clock;
    private final SpaceSystems systems;
    private final Lifecycle lifecycle;
    private final PlayerHandovers handovers;
    private final CreaturePersistence persistence;
    private final VoidSystem voidSystem;
    private SpaceDefinition definition;
    private int watchers;
    private long releases;
    long lastActiveTick;
    boolean loaded = true;

    Space(
            SpaceDefinition definition,
            SpaceRecords records,
            WorldServices services,
            EntityStore.Listener entityListener) {
        this.name = records.name();
        this.instanceRecord = definition.template() ? records.instanceRecord() : null;
        this.definition = definition;
        this.services = services;
        this.clock = services.clock();
        this.lastActiveTick = clock.now();
        long seed = instanceRecord != null
                ? instanceRecord.seed()
                : seedOf(services.contentHolder().content(), name);
        systems = SpaceSystems.create(name, definition, seed, services, entityListener, this::emitEvent);
        lifecycle = new Lifecycle(clock, systems);
        handovers = new PlayerHandovers(services, systems, lifecycle);
        persistence = new CreaturePersistence(name, services, systems, lifecycle);
        voidSystem = new VoidSystem(clock, systems, lifecycle);
        records.flags().forEach(systems.flags()::restore);
        records.spawners().forEach(systems.population().spawners()::restore);
        records.buildings().forEach(systems.buildings()::restore);
    }

    /** Returns the seed of a named space, which is a space that the content defines. */
    public static long seedOf(Content content, String name) {
        return SeededRandom.hash(content.world().seed(), name.hashCode());
    }

    /**
     * Applies the current content, once when the space is loaded and again after each reload. It also queues the given
     * saved creatures, which the caller must then {@link #restore restore}. Returns whether the level was replaced.
     */
    boolean applyContent(SpaceContent content, List<SavedCreature> creatures) {
        definition = content.definition();
        boolean levelReplaced = systems.terrain().redefine(definition.terrain());
        systems.zones().define(content.zones());
        systems.interest().players().forEach(player -> systems.zoneTracker().recheck(player.player()));
        systems.buildings().define(content.buildings());
        systems.population().define(definition.population(), content.placements(), content.directors());
        systems.perception().onContentChanged();
        if (levelReplaced) {
            onLevelReplaced();
        }
        List.copyOf(systems.entities().all()).forEach(this::refreshEntity);
        persistence.beginRestore(creatures);
        return levelReplaced;
    }

    private void onLevelReplaced() {
        for (var entity : List.copyOf(systems.entities().all())) {
            if (entity.isInWorld() && !entity.isPlayer() && !systems.drops().isCarried(entity)) {
                systems.navigator().onLevelReplaced(entity);
            }
        }
        var level = Objects.requireNonNull(definition.terrain().mesh());
        systems.population().onEdits(List.of(level.bounds()));
    }

    /**
     * Restores at most {@code maxCreatures} saved creatures, and returns the number processed. After the last one, it
     * creates any residents that the buildings lack.
     */
    int restore(int maxCreatures) {
        int restored = persistence.restore(maxCreatures);
        if (!isRestoring()) {
            systems.buildings().createResidents(this::makeResident);
        }
        return restored;
    }

    /**
     * Returns whether some saved creatures have yet to be restored. Until they are, the space is not ticked and nobody
     * can enter it.
     */
    public boolean isRestoring() {
        return persistence.isRestoring();
    }

    private void refreshEntity(Entity entity) {
        if (entity.kind() == EntityKind.DROP) {
            return;
        }
        var size = entity.size();
        float speed = entity.stats().speed();
        var body = Navigator.bodyOf(entity);
        systems.healthSystem().refreshStats(entity);
        systems.effects().onContentReloaded(entity);
        if (entity.isCreature() && entity.isInWorld() && !size.equals(entity.size())) {
            systems.navigator().teleport(entity, systems.entities().positionOf(entity));
        } else if (entity.isCreature() && (speed != entity.stats().speed() || !body.equals(Navigator.bodyOf(entity)))) {
            systems.navigator().onMovementStatsChanged(entity);
        }
        systems.behaviorSystem().wakeNow(entity);
    }

    private @Nullable Entity makeResident(Archetype archetype, Building home) {
        if (systems.limit().available() == 0) {
            return null;
        }
        var path = Path.standing(home.door(), clock.now(), 0, 0);
        var resident = Entity.creature(services.ids().next(), archetype, "", SpawnPolicy.PERSISTENT, path);
        systems.healthSystem().initHealth(resident);
        lifecycle.addInside(resident);
        services.globalSpawnState().countSpawn(SpawnPolicy.PERSISTENT);
        persistence.markDirty(resident); // Marked here, because the first checkpoint comes before any tick.
        return resident;
    }

    /**
     * Passes this tick's terrain edits, subscription changes, flags and time of day to the systems that react to them,
     * and evicts idle terrain.
     */
    public void updateInterest() {
        var edits = systems.terrain().takeEditedBoxes();
        if (!edits.isEmpty()) {
            systems.navigator().onEdits(edits, systems.drops()::isCarried);
            systems.population().onEdits(edits);
        }
        if (hasPlayersOrWatchers()) {
            lastActiveTick = clock.now();
        }
        var switched = systems.flags().switchedThisTick();
        if (!switched.isEmpty()) {
            systems.population().onFlagsSwitched(switched);
            systems.behaviorSystem()
                    .onFlagsSwitched(
                            switched,
                            services.contentHolder().content().behaviors().values());
        }
        systems.occupancy().followTimeOfDay();
        var news = systems.interest().update();
        systems.population().onInterestChanged(news);
        systems.behaviorSystem().onInterestChanged(news, hasPlayersOrWatchers());
        systems.terrain().evictIdle(systems.interest()::wasGroundSubscribedRecently);
    }

    public void resolveCombat() {
        voidSystem.handleArrivals();
        lifecycle.onHits(systems.combat().resolve());
        systems.effects().runDue(lifecycle::onHit);
        for (var creature : systems.effects().takeCreaturesWithNewSpeed()) {
            systems.navigator().onMovementStatsChanged(creature);
            systems.behaviorSystem().wakeNow(creature);
        }
    }

    public void spawn() {
        systems.population().spawn();
    }

    public void runBehaviors() {
        systems.perception().advance(systems.behaviorSystem()::wakeNow);
        systems.behaviorSystem().wakeDue(systems.navigator().takeEnded());
        systems.reservations().resolve();
        systems.navigator().runSearches();
    }

    public void releaseDue() {
        systems.exits().releaseDue(systems.interest().hasSubscribers());
    }

    public void despawn() {
        systems.population().despawns().checkDue();
        systems.corpsesAndLoot().decayDue();
    }

    public SpaceChanges flush() {
        releases += lifecycle.applyDeferredChanges();
        var changes = systems.entities().takeChanges();
        persistence.markDirty(changes);
        voidSystem.onChanges(changes);
        systems.zoneTracker().onChanges(changes);
        systems.perception().onChanges(changes);
        systems.threats().onChanges(changes);
        systems.behaviorSystem().onRegionCrossings(changes);
        var terrain = systems.terrain();
        return new SpaceChanges(this, changes, lifecycle.takeHits(), terrain.takeChunkEdits(), terrain.takeArrivals());
    }

    /** Returns whether the space can stop being ticked, because nothing would happen in it until somebody arrives. */
    boolean canSleep() {
        var counters = systems.population().counters();
        return !hasPlayersOrWatchers()
                && systems.interest().isIdle()
                && systems.terrain().isIdle()
                && systems.navigator().isIdle()
                && voidSystem.isIdle()
                && systems.reservations().isIdle()
                && !systems.entities().anyInWorld(EntityKind.DROP)
                && !systems.corpsesAndLoot().hasCorpses()
                && systems.effects().isIdle()
                && !systems.exits().isEvacuating()
                && !systems.behaviorSystem().isSteeringAny()
                && counters.living(SpawnPolicy.AMBIENT) + counters.living(SpawnPolicy.ENCOUNTER) == 0;
    }

    private boolean hasPlayersOrWatchers() {
        return watchers > 0 || systems.interest().hasPlayers();
    }

    /**
     * Adjusts the number of watchers, which are clients without an avatar. A watcher keeps the space loaded and its
     * {@code placed} creatures awake, and has no other effect.
     */
    public void addWatchers(int count) {
        watchers += count;
    }

    public void emitEvent(Event event) {
        services.hostEvents().accept(new SpaceEvent(this, event));
    }

    public String name() {
        return name;
    }

    /**
     * Returns the world-wide key of one of this space's spawners, directors or buildings. In an instance, the key is
     * prefixed with the space's name.
     */
    public String keyOf(String part) {
        return instanceRecord == null ? part : name + "/" + part;
    }

    /** Returns the saved record of a space that was made from a template, or null for a named space. */
    public @Nullable SavedSpace instanceRecord() {
        return instanceRecord;
    }

    /** Returns the id of a space that was made from a template, or 0 for a named space. */
    public long id() {
        return instanceRecord == null ? 0 : instanceRecord.id();
    }

    /** Returns the space's own definition, or its template's if it is an instance. */
    public SpaceDefinition definition() {
        return definition;
    }

    /** Returns false once the space has been unloaded or deleted. */
    public boolean isLoaded() {
        return loaded;
    }

    /**
     * Returns the last tick on which the space was woken or had a player or watcher. While the space sleeps and this
     * value stays the same, nothing in it changes.
     */
    public long lastActiveTick() {
        return lastActiveTick;
    }

    /** Returns the read-only view through which code outside the core reads this space. */
    public SpaceView view() {
        return new SpaceView(systems, persistence);
    }

    public SpaceSystems systems() {
        return systems;
    }

    public PlayerHandovers handovers() {
        return handovers;
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    public CreaturePersistence persistence() {
        return persistence;
    }

    /** Returns how many creatures have left buildings and carriers since the last call. */
    long takeReleases() {
        long taken = releases;
        releases = 0;
        return taken;
    }
}
