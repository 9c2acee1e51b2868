package dev.teem.server.core.space;

import dev.teem.content.Box;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Trace;
import dev.teem.server.core.behavior.GoalReport;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.building.OccupancyRecord;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.entity.SpawnPolicy;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.cap.CapUse;
import dev.teem.server.core.population.cap.SpawnOrigin;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.reservation.Claim;
import dev.teem.server.core.reservation.ClaimKey;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.core.terrain.SpaceTerrain;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Read-only access to one space, for code outside the core: replication, the console, the live map, metrics and the
 * tools. Such code changes a space only by giving the tick an input.
 *
 * <p>Nothing is copied. Use a view, and the objects that it returns, only on the tick thread between ticks, and call
 * none of their mutators. {@code ArchitectureTest} checks the second rule.
 */
public final class SpaceView {
    private final SpaceSystems systems;
    private final CreaturePersistence persistence;

    SpaceView(SpaceSystems systems, CreaturePersistence persistence) {
        this.systems = systems;
        this.persistence = persistence;
    }

    public SpaceTerrain terrain() {
        return systems.terrain();
    }

    /** Returns whether the terrain of an area is in memory. */
    public boolean isResident(Box area) {
        return systems.terrainQueries().loader().isResident(area);
    }

    /** Returns whether a body at this position overlaps no solid block. */
    public boolean fits(BodySize size, Position feet) {
        return systems.collision().fits(size, feet);
    }

    /** Returns whether a player's body can get from one position to the next without entering anything solid. */
    public boolean canMove(Position from, Position to) {
        return systems.collision().canMove(BodySize.PLAYER, from, to);
    }

    /** Returns where a body lands if it falls straight down. That is in the void if nothing stops it. */
    public Position fallDestination(BodySize size, Position feet) {
        return systems.collision().fallDestination(size, feet);
    }

    /** Returns every entity, including those inside buildings and carriers, in the order in which they were added. */
    public Collection<Entity> entities() {
        return Collections.unmodifiableCollection(systems.entities().all());
    }

    public @Nullable Entity findEntity(long id) {
        return systems.entities().find(id);
    }

    /** Returns the entities of one kind in a region. The list is the index itself, so do not modify it. */
    public List<Entity> entitiesInRegion(long region, EntityKind kind) {
        return systems.entities().inRegion(region, kind);
    }

    /** Returns the entities of one kind within a distance of a point, in blocks. */
    public List<Entity> entitiesNear(Position point, double blocks, EntityKind kind) {
        return systems.entities().near(point, blocks, kind);
    }

    /** Returns a short label for the behavior that controls a creature. */
    public String describeBehavior(Entity creature) {
        return systems.behaviorSystem().describe(creature);
    }

    /** Returns what a creature's goals are doing, and why the higher ones are not running. */
    public GoalReport goalsOf(Entity creature) {
        return systems.behaviorSystem().goalsOf(creature);
    }

    /** Returns the name of a creature's running goal, such as "wander", or null if none is running. */
    public @Nullable String runningGoalOf(Entity creature) {
        return systems.behaviorSystem().runningGoalOf(creature);
    }

    /** Returns the entity that a creature attacks, follows, fetches or runs from, or null. */
    public @Nullable Entity targetOf(Entity creature) {
        return findEntity(systems.behaviorSystem().targetOf(creature));
    }

    /** Returns how many creatures are running each goal, by the goal's name. */
    public Map<String, Integer> runningGoalCounts() {
        return systems.behaviorSystem().runningGoalCounts();
    }

    /** Returns a creature's latest changes of goal, oldest first. */
    public List<Trace.Entry> goalChangesOf(long creature) {
        return systems.behaviorSystem().goalChangesOf(creature);
    }

    /** Returns the name of the faction on whose side a player or creature is, or "" if there is none. */
    public String factionOf(Entity entity) {
        return systems.combat().sideOf(entity).name();
    }

    /** Returns every player in the space, subscribed or not, in order of arrival. */
    public List<Subscriber> players() {
        return Collections.unmodifiableList(systems.interest().players());
    }

    /** Returns the sorted names of the zones that hosts have been told a player is in. */
    public List<String> zonesOf(long player) {
        return systems.zoneTracker().zonesOf(player);
    }

    /** Returns the value that a flag has in this space. */
    public boolean isFlagOn(String flag) {
        return systems.flags().isOn(flag);
    }

    /** Returns the values of flags that were set for this space alone. */
    public Map<String, Boolean> ownFlags() {
        return systems.flags().ownValues();
    }

    /** Returns whether any player has subscribed to the regions around them. */
    public boolean hasSubscribers() {
        return systems.interest().hasSubscribers();
    }

    /** Returns where a player is looking, or null before the player's first view update. */
    public @Nullable ViewDirection viewDirectionOf(long player) {
        return systems.sight().directionOf(player);
    }

    /** Returns all spawners sorted by name, including dormant and deleted ones. */
    public Collection<Spawner> spawners() {
        return Collections.unmodifiableCollection(
                systems.population().spawners().all());
    }

    public @Nullable Spawner findSpawner(String name) {
        return systems.population().spawners().find(name);
    }

    /** Returns one line on what a spawner is doing, or why it is not spawning. */
    public String describeState(Spawner spawner) {
        return systems.population().spawners().describeState(spawner);
    }

    /** Returns all directors sorted by name. */
    public Collection<Director> directors() {
        return Collections.unmodifiableCollection(
                systems.population().directors().values());
    }

    public @Nullable Director findDirector(String name) {
        return systems.population().directors().get(name);
    }

    /** Returns which spawner or director made a creature, and when, or null if none did. */
    public @Nullable SpawnOrigin originOf(Entity creature) {
        return systems.population().counters().originOf(creature);
    }

    /** Returns how many living creatures have a spawn policy, including those inside buildings and carriers. */
    public int livingCreatures(SpawnPolicy policy) {
        return systems.population().counters().living(policy);
    }

    /** Returns how many creatures are queued to spawn. */
    public int queuedSpawns() {
        return systems.population().queued();
    }

    /** Returns the count and the limit of every cap, including each spawner's own. */
    public List<CapUse> capUses() {
        return systems.population().capUses();
    }

    /** Returns the count and the limit of the caps that all spawners share. */
    public List<CapUse> sharedCapUses() {
        return systems.population().counters().capUses();
    }

    /** Returns all buildings sorted by name. */
    public Collection<Building> buildings() {
        return Collections.unmodifiableCollection(systems.buildings().all());
    }

    public @Nullable Building findBuilding(String name) {
        return systems.buildings().find(name);
    }

    /** Returns the name of the building in which a creature lives, or "". */
    public String residenceOf(Entity creature) {
        return systems.buildings().residenceOf(creature);
    }

    /** Returns which building or carrier a creature is inside, and until when, or null if it is outside. */
    public @Nullable OccupancyRecord occupancyOf(Entity creature) {
        return systems.occupancy().recordOf(creature);
    }

    /** Returns how many creatures are inside buildings and carriers. */
    public int occupantCount() {
        return systems.occupancy().size();
    }

    /** Returns all claims, sorted by holder and then by key. */
    public List<Claim> claims() {
        return systems.reservations().all();
    }

    public int claimCount() {
        return systems.reservations().size();
    }

    /** Returns one entity's claims, sorted by key. */
    public List<Claim> claimsHeldBy(long holder) {
        return systems.reservations().heldBy(holder);
    }

    /** Returns the ids of the entities that hold a claim on a key, lowest first. */
    public List<Long> holdersOf(ClaimKey key) {
        return systems.reservations().holdersOf(key);
    }

    /** Returns the recent decisions about one entity's claims. */
    public List<Trace.Entry> claimDecisionsOf(long holder) {
        var trace = systems.reservations().traceOf(holder);
        return trace == null ? List.of() : trace.entries();
    }

    public boolean holdsAnyClaim(long holder) {
        return systems.reservations().holdsAny(holder);
    }

    /** Returns the names of saved buildings that the content no longer defines. */
    public Set<String> undefinedBuildings() {
        return Collections.unmodifiableSet(systems.buildings().absent());
    }

    /** Returns the number of saved creatures of each archetype that the content no longer defines. */
    public Map<String, Integer> undefinedArchetypes() {
        return Collections.unmodifiableMap(persistence.unknownArchetypes());
    }
}
