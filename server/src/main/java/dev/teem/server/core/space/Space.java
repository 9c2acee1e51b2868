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

/** One voxel space with everything in it. Its steps are called by the tick, in the order in which they stand here. */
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

    /** The seed of a space that the content names. */
    public static long seedOf(Content content, String name) {
        return Dice.hash(content.world().seed(), name.hashCode());
    }

    /**
     * Takes on the content in force, at first with the saved creatures and then after each reload. The caller then
     * {@link #restore restores} those creatures.
     */
    void define(SpaceContent content, List<SavedCreature> creatures) {
        definition = content.definition();
        parts.terrain().setBiomes(definition.terrain());
        parts.buildings().define(content.buildings());
        parts.population().define(definition.population(), content.placements(), content.directors());
        List.copyOf(parts.entities().all()).forEach(this::redefine);
        archive.beginRestore(creatures);
    }

    /** Brings back at most so many saved creatures, and returns the number. After the last, missing residents are made. */
    int restore(int maxCreatures) {
        int restored = archive.restore(maxCreatures);
        if (!isRestoring()) {
            parts.buildings().makeResidents(this::makeResident);
        }
        return restored;
    }

    /** Whether some of its saved creatures have yet to be brought back. Until then it is not ticked, and nobody enters. */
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
        archive.note(resident); // Now, because the first checkpoint comes before any tick.
        return resident;
    }

    /** Hands on what this tick's inputs did to terrain and subscriptions. */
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

    /** Whether nothing would happen in it on any tick until somebody comes. */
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

    /** A watcher keeps the space loaded and its placed creatures awake, and nothing more. */
    public void addWatchers(int count) {
        watchers += count;
    }

    public void announce(Event event) {
        commons.hosts().accept(new Announcement(this, event));
    }

    public String name() {
        return name;
    }

    /** The key by which one of its spawners, directors or buildings is known outside it. */
    public String keyOf(String part) {
        return made == null ? part : name + "/" + part;
    }

    /** Null for a space that the content names. */
    public @Nullable SavedSpace made() {
        return made;
    }

    /** 0 for a space that the content names. */
    public long id() {
        return made == null ? 0 : made.id();
    }

    /** Its own, or its template's. */
    public SpaceDefinition definition() {
        return definition;
    }

    /** False once it has been let go or deleted. */
    public boolean isLoaded() {
        return loaded;
    }

    /** When it was last woken or had somebody in it. While it sleeps and this stands still, nothing in it changes. */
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

    /** How many have stepped out since this was last asked. */
    long takeReleases() {
        long taken = releases;
        releases = 0;
        return taken;
    }
}
