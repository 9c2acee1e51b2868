package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.building.OccupantContainer;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.entity.VanishCause;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.reservation.Claim;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.SpaceEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the world's invariants, the promises of {@code docs/promises.md}, after every tick of a {@link Scene}. It
 * works out the expected results independently of the server's own code.
 */
public final class PromiseChecker {
    private final Supplier<World> currentWorld;
    private final SightOracle sight = new SightOracle();
    private final PlaceOracle places = new PlaceOracle();
    private final AttackOracle attacks = new AttackOracle();
    private final Set<Long> createdIds = new HashSet<>();
    private final Set<Long> delivered = new HashSet<>();

    /** Each entity's region, tracked only from the changes that the ticks have reported. */
    private final Map<Entity, Long> publishedRegions = new HashMap<>();

    private Content capsOverride;
    private long digest;

    public PromiseChecker(Supplier<World> currentWorld) {
        this.currentWorld = currentWorld;
    }

    /**
     * Checks the world against the caps of other content than it runs, so that a test can prove that the check can
     * fail.
     */
    public void checkCapsAgainst(Content content) {
        capsOverride = content;
    }

    /** Returns a hash of every entity change so far. The same content and inputs must give the same hash. */
    public long digest() {
        return digest;
    }

    void onWorldStart() {
        sight.forgetAll();
        publishedRegions.clear();
        places.forgetAll();
    }

    public void check(List<Input> inputs, TickOutput output) {
        var world = currentWorld.get();
        sight.recordViews(world, inputs);
        attacks.recordOrders(inputs);
        output.spaceEvents().forEach(this::checkEvent);
        boolean disturbed = inputs.stream().anyMatch(input -> input instanceof Input.Batch)
                || !output.responses().isEmpty();
        for (var change : output.spaces()) {
            if (disturbed || !change.chunks().isEmpty()) {
                places.forgetAll();
            }
            checkSpace(world, change);
        }
        publishedRegions.keySet().removeIf(entity -> world.spaces().findEntity(entity.id()) != entity);
    }

    private void checkEvent(SpaceEvent spaceEvent) {
        var event = spaceEvent.event();
        if (event instanceof EntityStore.Appeared appeared && isCreation(appeared.cause())) {
            long id = appeared.entity().id();
            assertThat(createdIds.add(id) && id < 1L << 53)
                    .as("promise 5: the id %d is new and below 2^53", id)
                    .isTrue();
        } else if (event instanceof Hit hit) {
            attacks.check(spaceEvent.space(), hit, currentWorld.get().tick());
        } else if (event instanceof Drops.Delivery delivery) {
            assertThat(delivered.add(delivery.drop()))
                    .as("promise 3: %s is the first", delivery)
                    .isTrue();
        }
    }

    private static boolean isCreation(AppearCause cause) {
        return cause == AppearCause.SPAWNED || cause == AppearCause.DROPPED;
    }

    private void checkSpace(World world, SpaceChanges changes) {
        var space = changes.space();
        var spawned = new ArrayList<Entity>();
        boolean anyCreated = false;
        for (var change : changes.entities()) {
            var entity = change.entity();
            boolean came = change.fromRegion() == Regions.NONE && change.toRegion() != Regions.NONE;
            boolean went = change.fromRegion() != Regions.NONE && change.toRegion() == Regions.NONE;
            assertThat(change.fromRegion())
                    .as("promise 4: where %s was last told to be", entity)
                    .isEqualTo(publishedRegions.getOrDefault(entity, Regions.NONE));
            publishedRegions.put(entity, change.toRegion());
            digest = SeededRandom.hash(
                    digest, Objects.hash(entity.id(), entity.path(), entity.health(), change.toRegion()));
            anyCreated |= came && isCreation(change.appearCause());
            if (came && change.appearCause() == AppearCause.SPAWNED) {
                spawned.add(entity);
                checkSpawn(world, space, entity);
            } else if (went && change.vanishCause() == VanishCause.DESPAWNED && isInAScope(world, space, entity)) {
                assertThat(sight.findViewer(world, space, entity))
                        .as("promise 2: who saw %s despawn", entity)
                        .isNull();
            }
        }
        if (space.isLoaded()) {
            CapOracle.check(capsOverride == null ? world.content() : capsOverride, space, spawned, anyCreated);
            space.systems().entities().all().forEach(entity -> checkPosition(world, space, entity));
            space.systems().entities().all().forEach(entity -> checkSuspendedDespawn(world, space, entity));
            checkClaims(space);
            checkOccupancy(space);
        }
    }

    private static boolean isInAScope(World world, Space space, Entity entity) {
        var cell = entity.positionAt(world.tick()).cell();
        return world.players().playerCache().online().stream()
                .anyMatch(onlinePlayer -> onlinePlayer.space() == space
                        && onlinePlayer.scope() != null
                        && onlinePlayer.scope().contains(cell));
    }

    private void checkSpawn(World world, Space space, Entity creature) {
        assertThat(sight.findViewer(world, space, creature))
                .as("promise 2: who saw %s spawn", creature)
                .isNull();
        assertThat(isInAScope(world, space, creature))
                .as("%s spawned where a player is subscribed", creature)
                .isTrue();
        var level = space.definition().terrain().mesh();
        if (level != null) {
            MeshOracle.checkSpawn(level, creature, creature.positionAt(world.tick()));
        } else {
            PlaceOracle.checkSpawn(space.systems().terrain().voxels(), creature, creature.positionAt(world.tick()));
        }
    }

    private void checkPosition(World world, Space space, Entity entity) {
        var feet = entity.positionAt(world.tick());
        long region = entity.isInWorld() ? Regions.of(feet) : Regions.NONE;
        if (publishedRegions.getOrDefault(entity, Regions.NONE) != region) {
            throw new AssertionError("promise 4: " + entity + " at " + feet + " is not in the region that was told");
        }
        var level = space.definition().terrain().mesh();
        if (level != null) {
            MeshOracle.checkMove(level, entity, world.tick());
        } else {
            places.checkMove(space.systems().terrain().voxels(), entity, feet);
        }
    }

    /** Applies the despawn rules to a creature whose checks are suspended. They must keep it, with the same player. */
    private static void checkSuspendedDespawn(World world, Space space, Entity creature) {
        var origin = creature.geofence() == null
                ? null
                : space.systems().population().counters().originOf(creature);
        if (origin == null) {
            return;
        }
        var bands = world.content().categories().get(origin.category()).despawn();
        var player = space.systems().interest().find(origin.player());
        var feet = creature.positionAt(world.tick());
        boolean kept = creature.isInWorld()
                && player != null
                && player.scope() != null
                && player.scope().contains(feet.cell())
                && feet.distance(player.feet()) <= bands.far()
                && (bands.chance() == 0 || feet.distance(player.feet()) <= bands.near());
        if (!kept) {
            throw new AssertionError("the despawn checks of " + creature + " at " + feet + " are still suspended");
        }
    }

    private static void checkClaims(Space space) {
        var reservations = space.systems().reservations();
        var byKey = reservations.all().stream().collect(Collectors.groupingBy(Claim::key, Collectors.counting()));
        byKey.forEach((key, holders) -> {
            var target = space.systems().entities().find(key.target());
            if (target == null && key.target() != 0) {
                return; // The target was removed at the end of this tick. The next reservation pass ends its claims.
            }
            int capacity = key.isWhole() && target != null && target.isCreature()
                    ? target.archetype().reservable()
                    : 1;
            assertThat(holders).as("promise 3: the holders of %s", key).isLessThanOrEqualTo(capacity);
        });
    }

    private static void checkOccupancy(Space space) {
        var systems = space.systems();
        var containers =
                new LinkedHashSet<OccupantContainer>(systems.buildings().all());
        var inside = systems.entities().all().stream().filter(Entity::isInside).toList();
        inside.forEach(creature -> containers.add(systems.occupancy().containerOf(creature)));
        assertThat(containers).as("the sources of those inside").doesNotContainNull();
        var listed = containers.stream()
                .flatMap(container -> Stream.concat(container.occupants().stream(), container.patients().stream()))
                .toList();
        if (listed.size() != inside.size() || !new HashSet<>(listed).equals(new HashSet<>(inside))) {
            throw new AssertionError("inside: " + inside + ", but listed: " + listed);
        }
        for (var building : systems.buildings().all()) {
            assertThat(building.patients())
                    .as("the patients of %s", building.name())
                    .hasSizeLessThanOrEqualTo(building.definition().beds());
        }
    }
}
