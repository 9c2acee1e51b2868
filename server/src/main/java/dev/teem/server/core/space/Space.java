package dev.teem.server.core.space;

import dev.teem.content.Archetype;
import dev.teem.content.Content;
import dev.teem.content.SpaceDefinition;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Event;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.entity.Path;
import dev.teem.server.core.entity.Tenure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One separate map, such as a zone, a dungeon or a homeworld, with its own terrain and entities. The tick calls its
 * phase methods, from {@link #updateInterest} to {@link #flush}, in the order in which they are declared.
 */
public final class Space {
    private final String name;
    private final @Nullable SavedSpace made;
    private final Commons commons;
    private final Clock clock;
    private final Parts parts;
    private final Lifecycle lifecycle;
    private final Archive archive;
    private SpaceDefinition definition;
    private int watchers;
    private long releases;
    long lastAttendedTick;
    boolean loaded = true;

    Space(SpaceDefinition definition, SpaceRecords records, Commons commons) {
        this.name = records.name();
        this.made = definition.template() ? records.made() : null;
        this.definition = definition;
        this.commons = commons;
        this.clock = commons.clock();
        this.lastAttendedTick = clock.now();
        long seed = made != null ? made.seed() : seedOf(commons.rulebook().content(), name);
        parts = Parts.wire(name, definition, seed, commons, this::announce);
        lifecycle = new Lifecycle(clock, parts);
        archive = new Archive(name, commons, parts, lifecycle);
        records.spawners().forEach(parts.population().spawners()::restore);
        records.buildings().forEach(parts.buildings()::restore);
    }

    /** Returns the seed of a named space, which is a space that the content defines. */
    public static long seedOf(Content content, String name) {
        return Dice.hash(content.world().seed(), name.hashCode());
    }

    /**
     * Applies the current content, once when the space is loaded and again after each reload. It also queues the given
     * saved creatures, which the caller must then {@link #restore restore}.
     */
    void define(SpaceContent content, List<SavedCreature> creatures) {
        definition = content.definition();
        parts.terrain().setBiomes(definition.terrain());
        parts.buildings().define(content.buildings());
        parts.population().define(definition.population(), content.placements(), content.directors());
        List.copyOf(parts.entities().all()).forEach(this::redefine);
        archive.beginRestore(creatures);
    }

    /**
     * Restores at most {@code maxCreatures} saved creatures, and returns the number processed. After the last one, it
     * creates any residents that the buildings lack.
     */
    int restore(int maxCreatures) {
        int restored = archive.restore(maxCreatures);
        if (!isRestoring()) {
            parts.buildings().makeResidents(this::makeResident);
        }
        return restored;
    }

    /**
     * Returns whether some saved creatures have yet to be restored. Until they are, the space is not ticked and nobody
     * can enter it.
     */
    public boolean isRestoring() {
        return archive.isRestoring();
    }

    private void redefine(Entity entity) {
        if (entity.kind() == Kind.DROP) {
            return;
        }
        var size = entity.size();
        float speed = entity.stats().speed();
        parts.vitals().refresh(entity);
        if (entity.isCreature() && entity.isAbroad() && !size.equals(entity.size())) {
            parts.navigator().place(entity, parts.entities().positionOf(entity));
        } else if (entity.isCreature() && speed != entity.stats().speed()) {
            parts.navigator().retime(entity);
        }
        parts.minds().rouse(entity);
    }

    private @Nullable Entity makeResident(Archetype archetype, Building home) {
        if (parts.limit().room() == 0) {
            return null;
        }
        var path = Path.standing(home.door(), clock.now(), 0, 0);
        var resident = Entity.creature(commons.ids().next(), archetype, "", Tenure.PERSISTENT, path);
        parts.vitals().quicken(resident);
        lifecycle.addInside(resident);
        commons.ecology().countSpawn(Tenure.PERSISTENT);
        archive.note(resident); // Marked here, because the first checkpoint comes before any tick.
        return resident;
    }

    /**
     * Passes this tick's terrain edits and subscription changes to the systems that react to them, and evicts idle
     * terrain.
     */
    public void updateInterest() {
        var edits = parts.terrain().takeEditedBoxes();
        if (!edits.isEmpty()) {
            parts.navigator().noteEdits(edits, parts.drops()::isCarried);
            parts.population().noteEdits(edits);
        }
        if (isAttended()) {
            lastAttendedTick = clock.now();
        }
        var news = parts.interest().update();
        parts.population().noteInterest(news);
        parts.minds().noteInterest(news, isAttended());
        parts.terrain().evictIdle(parts.interest()::wasGroundSubscribedLately);
    }

    public void resolveCombat() {
        parts.combat().resolve().forEach(lifecycle::noteHit);
    }

    public void spawn() {
        parts.population().spawn();
    }

    public void behave() {
        parts.minds().wakeDue(parts.navigator().takeEnded());
        parts.reservations().resolve();
        parts.navigator().plan();
    }

    public void releaseDue() {
        parts.releases().releaseDue(parts.interest().hasSubscribers());
    }

    public void despawn() {
        parts.population().despawns().checkDue();
        parts.remains().decayDue();
    }

    public SpaceChanges flush() {
        releases += lifecycle.flush();
        var changes = parts.entities().takeChanges();
        archive.note(changes);
        parts.minds().noteCrossings(changes);
        var terrain = parts.terrain();
        return new SpaceChanges(this, changes, lifecycle.takeHits(), terrain.takeChunkEdits(), terrain.takeArrivals());
    }

    /** Returns whether the space can stop being ticked, because nothing would happen in it until somebody arrives. */
    boolean isAtRest() {
        var census = parts.population().census();
        return !isAttended()
                && parts.interest().isIdle()
                && parts.terrain().isEmpty()
                && parts.navigator().isIdle()
                && parts.reservations().isIdle()
                && !parts.entities().anyAbroad(Kind.DROP)
                && !parts.remains().hasCorpses()
                && !parts.releases().isEvacuating()
                && !parts.minds().isSteeringAny()
                && census.living(Tenure.AMBIENT) + census.living(Tenure.ENCOUNTER) == 0;
    }

    private boolean isAttended() {
        return watchers > 0 || parts.interest().hasPlayers();
    }

    /**
     * Adjusts the number of watchers, which are clients without an avatar. A watcher keeps the space loaded and its
     * {@code placed} creatures awake, and has no other effect.
     */
    public void addWatchers(int count) {
        watchers += count;
    }

    public void announce(Event event) {
        commons.hosts().accept(new Announcement(this, event));
    }

    public String name() {
        return name;
    }

    /**
     * Returns the world-wide key of one of this space's spawners, directors or buildings. In an instance, the key is
     * prefixed with the space's name.
     */
    public String keyOf(String part) {
        return made == null ? part : name + "/" + part;
    }

    /** Returns the saved record of a space that was made from a template, or null for a named space. */
    public @Nullable SavedSpace made() {
        return made;
    }

    /** Returns the id of a space that was made from a template, or 0 for a named space. */
    public long id() {
        return made == null ? 0 : made.id();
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
    public long lastAttendedTick() {
        return lastAttendedTick;
    }

    public Parts parts() {
        return parts;
    }

    public Lifecycle lifecycle() {
        return lifecycle;
    }

    public Archive archive() {
        return archive;
    }

    /** Returns how many creatures have left buildings and carriers since the last call. */
    long takeReleases() {
        long taken = releases;
        releases = 0;
        return taken;
    }
}
