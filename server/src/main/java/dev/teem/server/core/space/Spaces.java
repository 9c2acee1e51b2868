package dev.teem.server.core.space;

import static java.util.Objects.requireNonNull;

import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.PendingLoadCache;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.entity.VanishCause;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Loads, wakes and unloads the spaces (separate maps) of a world. Named spaces, which the content defines, are always
 * loaded. An instance, which is made from a template, is loaded on request and unloaded a minute after its last use.
 * Only the spaces that are awake are ticked. A node of a cluster loads only the spaces that it owns.
 */
public final class Spaces {
    private static final int UNLOAD_DELAY_SECONDS = 60;

    /** How many saved creatures are restored in one tick, for all spaces together. */
    public static final int RESTORES_PER_TICK = 2048;

    private static final int RESTORES_PER_TURN = 256;

    /** One homeworld with nobody in it may be loaded for this much heap. That comes to about an eighth of the heap. */
    private static final int HEAP_BYTES_PER_IDLE_HOMEWORLD = 192 << 10;

    /** No space has a name this long, and a cluster could not list an owner for a much longer name. */
    private static final int MAX_NAME_CHARS = 512;

    private final WorldServices services;
    private final Ownership ownership;
    private final Clock clock;
    private final EntityDirectory directory = new EntityDirectory();
    private final NavigableMap<String, Space> loaded = new TreeMap<>();
    private final SortedSet<Space> awake = new TreeSet<>(Comparator.comparing(Space::name));
    private final PendingLoadCache<String> pendingLoads;
    private final TickQueue<Space> unloadChecks = TickQueue.withFilter((space, tick) -> space.isLoaded());

    /**
     * The saved spaces that were requested but whose template the content does not have, each with the template's name.
     */
    private final SortedMap<String, String> missingTemplateBySpace = new TreeMap<>();

    /** The loaded spaces whose saved creatures are still being restored, in the order of their turns. */
    private final ArrayDeque<Space> restoring = new ArrayDeque<>();

    private final Budget restoreBudget = new Budget(RESTORES_PER_TICK);
    private final SpaceNames names;
    private final EmptySpaceTimers timers;
    private Map<String, SpaceContent> contentBySpace;
    private boolean placementsMayHaveMoved;
    private int loadedHomeworlds;
    private long releases;

    public Spaces(WorldServices services) {
        this.services = services;
        this.ownership = services.node().ownership();
        this.clock = services.clock();
        this.names = new SpaceNames(services);
        this.timers = new EmptySpaceTimers(services);
        this.pendingLoads = new PendingLoadCache<>(clock, services.loads());
        this.contentBySpace = SpaceContent.bySpace(services.contentHolder().content());
    }

    /**
     * Returns true if {@link #find} can give a final answer, because the space is fully loaded or is known not to
     * exist. A loaded space is woken. A space that is not known either way is requested from disk. In a cluster, it
     * stays false for a space that is {@link #elsewhere}.
     */
    public boolean requestLoad(String name) {
        if (name.length() > MAX_NAME_CHARS) {
            return true;
        } else if (!acquire(name)) {
            return false;
        }
        var space = loaded.get(name);
        if (space != null) {
            wake(space);
        }
        return space != null ? !space.isRestoring() : pendingLoads.isMissingElseRequest(name, new SpaceLoad(name));
    }

    /** Returns true if no other node can have a space of this name. Unlike {@link #requestLoad}, it reads no instance. */
    public boolean acquire(String name) {
        return !ownership.isShared() || name.length() > MAX_NAME_CHARS || ownership.acquire(Unit.space(name));
    }

    /**
     * Returns the other node that has a space, or that the cluster has chosen to look for it. Returns
     * {@link Ownership#NO_NODE} if the space may still be loaded here. Call it after {@link #requestLoad} has returned
     * false.
     */
    public long elsewhere(String name) {
        return ownership.elsewhere(Unit.space(name));
    }

    /** Returns a loaded space without waking it, or null. */
    public @Nullable Space find(String name) {
        return loaded.get(name);
    }

    /** Returns the entity with an id, in whichever loaded space it is, or null. The space is not woken. */
    public @Nullable Entity findEntity(long id) {
        return directory.find(id);
    }

    /** Returns how many entities all loaded spaces hold. */
    public int entityCount() {
        return directory.size();
    }

    /** Wakes and returns the space of an entity, which must still exist. */
    public Space of(Entity entity) {
        return wake(requireNonNull(loaded.get(entity.space())));
    }

    /**
     * Makes a space take part in this tick. Any code that changes a space must wake it. A space that is still restoring
     * its creatures wakes when that is done.
     */
    public Space wake(Space space) {
        if (!space.isRestoring() && awake.add(space)) {
            space.systems().entities().applyRegionCrossings();
        }
        space.lastActiveTick = clock.now();
        return space;
    }

    /** Returns the refusal that explains why {@link #find} returned null. */
    public Refusal notFound(String name) {
        String template = missingTemplateBySpace.get(name);
        return Refusal.notFound(
                template == null
                        ? "There is no space named " + name + "."
                        : "The space " + name + " is saved, but the content no longer has its template " + template
                                + ".");
    }

    /**
     * Returns whether any space or template has this name. The result is final only after {@link #requestLoad} has returned
     * true for the name.
     */
    public boolean isNameTaken(String name) {
        return loaded.containsKey(name)
                || missingTemplateBySpace.containsKey(name)
                || services.contentHolder().content().spaces().containsKey(name);
    }

    /** Delivers the result of a {@link SpaceLoad}. */
    public void onSpaceLoaded(SpaceRecords records) {
        if (!pendingLoads.completeLoad(records.name())) {
            return;
        }
        var timer = records.timer();
        if (ownership.isShared() && timer != null && timers.adopt(timer)) {
            deleteByName(records.name());
        } else {
            open(records, Math.min(restoreBudget.left(), RESTORES_PER_TURN));
        }
    }

    /** Loads all named spaces, with all their creatures, before the first tick. */
    public void openNamed(Function<String, SpaceRecords> disk) {
        for (String name : services.contentHolder().content().namedSpaces()) {
            open(disk.apply(name), Integer.MAX_VALUE);
        }
        followMovedPlacements();
    }

    /** Loads a space from its records, if the content has a definition for it. */
    private void open(SpaceRecords records, int creaturesAtOnce) {
        var instanceRecord = records.instanceRecord();
        var definitions = services.contentHolder().content().spaces();
        var own = definitions.get(records.name());
        var template = instanceRecord == null ? null : definitions.get(instanceRecord.template());
        if (own != null && !own.template()) {
            load(own, records, creaturesAtOnce);
        } else if (template != null && template.template()) {
            load(template, records, creaturesAtOnce);
        } else {
            pendingLoads.markMissing(records.name());
            if (instanceRecord != null) {
                missingTemplateBySpace.put(instanceRecord.name(), instanceRecord.template());
            }
        }
    }

    private Space load(SpaceDefinition definition, SpaceRecords records, int creaturesAtOnce) {
        var space = new Space(definition, records, services, directory);
        loaded.put(space.name(), space);
        loadedHomeworlds += isHomeworld(space) ? 1 : 0;
        pendingLoads.markPresent(space.name());
        missingTemplateBySpace.remove(space.name());
        space.applyContent(contentOf(space), records.creatures());
        placementsMayHaveMoved |= space.instanceRecord() == null;
        restore(space, creaturesAtOnce);
        return space;
    }

    private static boolean isHomeworld(Space space) {
        return space.instanceRecord() != null && space.instanceRecord().owner() != 0;
    }

    /** Returns whether players have left so many homeworlds behind in memory that further ones should load slowly. */
    public boolean hasTooManyIdleHomeworlds(int playersOnline) {
        return loadedHomeworlds - playersOnline > services.heapBytes() / HEAP_BYTES_PER_IDLE_HOMEWORLD;
    }

    private SpaceContent contentOf(Space space) {
        return requireNonNull(contentBySpace.get(space.definition().name()));
    }

    private void restore(Space space, int maxCreatures) {
        restoreBudget.spend(space.restore(maxCreatures));
        if (space.isRestoring()) {
            restoring.add(space);
        }
        wake(space);
    }

    /** Creates and saves an instance of a template. The caller must have checked that the name is free. */
    public Space create(String name, SpaceDefinition template, long seed, long owner) {
        var instanceRecord = new SavedSpace(name, services.ids().next(), template.name(), seed, owner);
        services.dirtyTracker().put(instanceRecord);
        names.onCreated(name);
        return load(template, new SpaceRecords(name, instanceRecord, List.of(), List.of(), List.of()), 0);
    }

    /**
     * Saves a new homeworld without loading it or owning it, and returns its record. The node that is to load it must
     * first call {@link #onCreatedElsewhere}.
     */
    public SavedSpace createUnloaded(String name, SpaceDefinition template, long seed, long owner) {
        var instanceRecord = new SavedSpace(name, services.ids().next(), template.name(), seed, owner);
        services.dirtyTracker().put(instanceRecord);
        services.dirtyTracker().requestCheckpoint();
        pendingLoads.markPresent(name);
        names.onCreated(name);
        return instanceRecord;
    }

    /** Discards any finding that a space does not exist, because another node has just committed its creation. */
    public void onCreatedElsewhere(String name) {
        pendingLoads.markPresent(name);
    }

    /** Deletes an instance, with all its records. It must have no player in it. */
    public void delete(Space space) {
        for (var entity : List.copyOf(space.systems().entities().all())) {
            space.lifecycle().remove(entity, VanishCause.REMOVED);
        }
        unload(space);
        services.dirtyTracker().erase(requireNonNull(space.instanceRecord()));
        onDeleted(space.name());
    }

    /**
     * Deletes an instance whether or not it is in memory. It must have no player in it, and must not be restoring. In a
     * cluster, the caller must have acquired or demanded its unit.
     */
    public void deleteByName(String name) {
        Invariant.check(ownership.owns(Unit.space(name)), "a node deleted a space that it did not own");
        var space = loaded.get(name);
        if (space != null) {
            delete(space);
            return;
        }
        services.dirtyTracker().erase(new SavedSpace(name, 0, "", 0, 0)); // An erasure uses only the name.
        services.dirtyTracker().requestCheckpoint();
        missingTemplateBySpace.remove(name);
        pendingLoads.markPresent(name); // A load in progress would bring the space back.
        onDeleted(name);
    }

    private void onDeleted(String name) {
        pendingLoads.markMissing(name);
        names.onDeleted(name);
        timers.cancel(name);
    }

    /**
     * Saves a space and drops all that is known of it, so that another node can have it. It must have no player in it,
     * and no change since its last flush. Hosts are told that the entities which are not saved have vanished.
     */
    public void forget(String name) {
        var space = loaded.get(name);
        if (space != null) {
            restoring.remove(space);
            unload(space);
            for (var entity : space.systems().entities().all()) {
                space.systems().navigator().forget(entity); // Its search holds memory that all spaces share.
                if (!entity.isSaved() && entity.isInWorld()) {
                    space.emitEvent(new EntityStore.Vanished(entity.id(), VanishCause.REMOVED));
                }
            }
        }
        missingTemplateBySpace.remove(name);
        pendingLoads.markPresent(name);
        timers.forget(name);
    }

    private void unload(Space space) {
        services.dirtyTracker().collectDirty();
        services.dirtyTracker().requestCheckpoint();
        space.systems().entities().all().forEach(directory::onRemoved);
        space.systems().terrain().close();
        space.loaded = false;
        loaded.remove(space.name());
        loadedHomeworlds -= isHomeworld(space) ? 1 : 0;
        awake.remove(space);
    }

    /**
     * Applies reloaded content to the loaded spaces. A named space that is new to the content may have records from
     * earlier, so it is requested from disk. The listener is told of each space that has a new export of its level.
     */
    public void onContentReloaded(Consumer<Space> onLevelReplaced) {
        while (!restoring.isEmpty()) {
            restore(restoring.remove(), Integer.MAX_VALUE);
        }
        contentBySpace = SpaceContent.bySpace(services.contentHolder().content());
        for (var space : loaded.values()) {
            if (wake(space).applyContent(contentOf(space), List.of())) {
                onLevelReplaced.accept(space);
            }
            restore(space, Integer.MAX_VALUE);
        }
        followMovedPlacements();
        missingTemplateBySpace.keySet().forEach(pendingLoads::markPresent);
        services.contentHolder().content().namedSpaces().forEach(name -> {
            if (!loaded.containsKey(name)) {
                pendingLoads.markPresent(name);
                requestLoad(name);
            }
        });
    }

    /**
     * When a reload has moved a placement to another named space, makes the new spawner inherit the state of the old
     * one.
     */
    private void followMovedPlacements() {
        placementsMayHaveMoved = false;
        var placements = services.contentHolder().content().placements();
        for (var space : namedSpaces()) {
            var spawners = space.systems().population().spawners();
            for (var spawner : List.copyOf(spawners.all())) {
                var placement = placements.get(spawner.name());
                var home = placement == null ? null : loaded.get(placement.space());
                if (home != null && home != space && home.instanceRecord() == null) {
                    home.systems().population().spawners().inherit(spawners.handOver(spawner));
                }
            }
        }
    }

    /**
     * Begins a tick. Walking entities move to their new regions before any input looks for them, and spaces that are
     * restoring creatures continue to do so.
     */
    public void beginTick() {
        awake.forEach(space -> space.systems().entities().applyRegionCrossings());
        restoreBudget.refill(RESTORES_PER_TICK);
        while (restoreBudget.hasLeft() && !restoring.isEmpty()) {
            restore(restoring.remove(), Math.min(restoreBudget.left(), RESTORES_PER_TURN));
        }
    }

    /**
     * Runs after a tick's inputs, which may have loaded spaces that a reload added, and hands over the spawners of
     * placements that moved there.
     */
    public void finishInputs() {
        timers.deleteDue(this::find, this::deleteByName);
        if (placementsMayHaveMoved) {
            followMovedPlacements();
        }
    }

    /**
     * Returns the spaces that are still restoring. They are not ticked yet, but their restored creatures are part of
     * the tick's changes.
     */
    public Collection<Space> restoring() {
        return Collections.unmodifiableCollection(restoring);
    }

    /**
     * Returns the spaces to tick. The order rotates on each tick, so that the spaces take turns at using the shared
     * budgets first.
     */
    public List<Space> awake() {
        var spaces = new ArrayList<>(awake);
        Collections.rotate(spaces, spaces.isEmpty() ? 0 : (int) (clock.now() % spaces.size()));
        return spaces;
    }

    /** Ends a tick. It puts idle spaces to sleep, and unloads the instances that have been unused for long enough. */
    public void sleepIdle() {
        for (var spaces = awake.iterator(); spaces.hasNext(); ) {
            var space = spaces.next();
            releases += space.takeReleases();
            timers.update(space);
            if (space.canSleep()) {
                spaces.remove();
                if (space.instanceRecord() != null) {
                    unloadChecks.add(space.lastActiveTick + clock.secondsToTicks(UNLOAD_DELAY_SECONDS), space);
                }
            }
        }
        for (Space space; (space = unloadChecks.poll(clock.now())) != null; ) {
            if (canUnload(space)) {
                unload(space);
            }
        }
        pendingLoads.expire();
        names.endTick();
    }

    public SpaceNames names() {
        return names;
    }

    public EmptySpaceTimers timers() {
        return timers;
    }

    private boolean canUnload(Space space) {
        return space.loaded && clock.hasPassed(space.lastActiveTick, UNLOAD_DELAY_SECONDS) && isAtRest(space);
    }

    /** Returns whether a space is asleep and has no creature that leaving memory would lose. */
    public boolean isAtRest(Space space) {
        return !awake.contains(space)
                && !space.isRestoring()
                && space.systems().population().counters().living(SpawnPolicy.PLACED) == 0;
    }

    /** Returns the loaded spaces, sorted by name. */
    public Collection<Space> loaded() {
        return Collections.unmodifiableCollection(loaded.values());
    }

    /**
     * Returns the instance's name from the key of a spawner, director or building, or "" if the key belongs to a named
     * space.
     */
    public static String spaceOfKey(String key) {
        return key.substring(0, Math.max(0, key.indexOf('/')));
    }

    /** Returns the loaded spaces that may contain the spawner, director or building with this key. */
    public List<Space> withKey(String key) {
        if (key.indexOf('/') < 0) {
            return namedSpaces();
        }
        var space = loaded.get(spaceOfKey(key));
        return space != null && space.instanceRecord() != null ? List.of(space) : List.of();
    }

    /** Returns the named spaces that are loaded. */
    public List<Space> namedSpaces() {
        return services.contentHolder().content().spaces().keySet().stream()
                .map(loaded::get)
                .filter(space -> space != null && space.instanceRecord() == null)
                .toList();
    }

    /** Returns a key without its space prefix. */
    public static String nameOfKey(String key) {
        return key.substring(key.indexOf('/') + 1);
    }

    /** Returns how many creatures have left buildings and carriers since the server started. */
    public long releases() {
        return releases;
    }
}
