package dev.teem.server.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.building.Source;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.entity.Appearance;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.entity.Entities;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.inventory.Drops;
import dev.teem.server.core.reservation.Claim;
import dev.teem.server.core.space.Announcement;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.terrain.Matter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the world's invariants, the promises of {@code docs/promises.md}, after every tick of a {@link Scene}. It
 * works out the expected results independently of the server's own code.
 */
public final class Promises {
    private final Scene scene;
    private final SightOracle sight = new SightOracle();
    private final Set<Long> madeIds = new HashSet<>();
    private final Set<Long> delivered = new HashSet<>();

    /** Each entity's region, tracked only from the changes that the ticks have reported. */
    private final Map<Entity, Long> published = new HashMap<>();

    /**
     * The creatures that were clear of solid blocks and have since moved only by walking. Finding one of them inside a
     * block is a failure.
     */
    private final Set<Entity> clear = new HashSet<>();

    private Content judgedBy;
    private long digest;

    Promises(Scene scene) {
        this.scene = scene;
    }

    /**
     * Checks the world against the caps of other content than it runs, so that a test can prove that the check can
     * fail.
     */
    public void judgeBy(Content content) {
        judgedBy = content;
    }

    /** Returns a hash of every entity change so far. The same content and inputs must give the same hash. */
    public long digest() {
        return digest;
    }

    void noteStart() {
        sight.forgetAll();
        published.clear();
        clear.clear();
    }

    void check(List<Input> inputs, Changes changes) {
        var world = scene.world();
        sight.note(world, inputs);
        changes.events().forEach(this::checkEvent);
        boolean disturbed = inputs.stream().anyMatch(input -> input instanceof Input.Batch)
                || !changes.answers().isEmpty();
        for (var change : changes.spaces()) {
            if (disturbed || !change.chunks().isEmpty()) {
                clear.clear();
            }
            checkSpace(world, change);
        }
        published.keySet().removeIf(entity -> world.commons().directory().find(entity.id()) != entity);
    }

    private void checkEvent(Announcement announcement) {
        var event = announcement.event();
        if (event instanceof Entities.Appeared appeared && isBirth(appeared.cause())) {
            long id = appeared.entity().id();
            assertThat(madeIds.add(id) && id < 1L << 53)
                    .as("promise 5: the id %d is new and below 2^53", id)
                    .isTrue();
        } else if (event instanceof Drops.Delivery delivery) {
            assertThat(delivered.add(delivery.drop()))
                    .as("promise 3: %s is the first", delivery)
                    .isTrue();
        }
    }

    private static boolean isBirth(Appearance cause) {
        return cause == Appearance.SPAWNED || cause == Appearance.DROPPED;
    }

    private void checkSpace(World world, SpaceChanges changes) {
        var space = changes.space();
        var spawned = new ArrayList<Entity>();
        boolean anyCreated = false;
        for (var change : changes.entities()) {
            var entity = change.entity();
            boolean came = change.from() == Regions.NONE && change.to() != Regions.NONE;
            boolean went = change.from() != Regions.NONE && change.to() == Regions.NONE;
            assertThat(change.from())
                    .as("promise 4: where %s was last told to be", entity)
                    .isEqualTo(published.getOrDefault(entity, Regions.NONE));
            published.put(entity, change.to());
            digest = Dice.hash(digest, Objects.hash(entity.id(), entity.path(), entity.health(), change.to()));
            anyCreated |= came && isBirth(change.appearance());
            if (came && change.appearance() == Appearance.SPAWNED) {
                spawned.add(entity);
                checkSpawn(world, space, entity);
            } else if (went && change.departure() == Departure.DESPAWNED && isInAScope(world, space, entity)) {
                assertThat(sight.witnessOf(world, space, entity))
                        .as("promise 2: who saw %s despawn", entity)
                        .isNull();
            }
        }
        if (space.isLoaded()) {
            CapOracle.check(judgedBy == null ? world.content() : judgedBy, space, spawned, anyCreated);
            space.parts().entities().all().forEach(entity -> checkPlace(world, space, entity));
            checkClaims(space);
            checkLodgings(space);
        }
    }

    private static boolean isInAScope(World world, Space space, Entity entity) {
        var cell = entity.positionAt(world.tick()).cell();
        return world.players().roster().online().stream()
                .anyMatch(visit -> visit.space() == space
                        && visit.scope() != null
                        && visit.scope().contains(cell));
    }

    private void checkSpawn(World world, Space space, Entity creature) {
        assertThat(sight.witnessOf(world, space, creature))
                .as("promise 2: who saw %s spawn", creature)
                .isNull();
        var terrain = space.parts().terrain();
        var feet = creature.positionAt(world.tick());
        var body = creature.size().cellsAt(feet);
        assertThat(isInAScope(world, space, creature)
                        && terrain.isResident(body)
                        && !terrain.any(Matter.SOLID, body)
                        && !terrain.any(Matter.LIQUID, body)
                        && terrain.blockAt(feet.cell().plus(0, -1, 0)).solid())
                .as("%s spawned subscribed, clear, dry and on solid ground", creature)
                .isTrue();
    }

    private void checkPlace(World world, Space space, Entity entity) {
        var feet = entity.positionAt(world.tick());
        long region = entity.isAbroad() ? Regions.of(feet) : Regions.NONE;
        if (published.getOrDefault(entity, Regions.NONE) != region) {
            throw new AssertionError("promise 4: " + entity + " at " + feet + " is not in the region that was told");
        }
        if (!entity.isCreature() || !entity.isAbroad()) {
            clear.remove(entity);
        } else if (!space.parts().terrain().any(Matter.SOLID, entity.size().cellsAt(feet))) {
            if (space.parts().terrain().isResident(entity.size().cellsAt(feet)) && entity.owner() == 0) {
                clear.add(entity);
            }
        } else if (clear.contains(entity)) {
            throw new AssertionError(entity + " has walked into a solid block at " + feet + ": " + entity.path());
        }
    }

    private static void checkClaims(Space space) {
        var reservations = space.parts().reservations();
        var byKey = reservations.all().stream().collect(Collectors.groupingBy(Claim::key, Collectors.counting()));
        byKey.forEach((key, holders) -> {
            var target = space.parts().entities().find(key.target());
            if (target == null && key.target() != 0) {
                return; // The target was removed at the end of this tick. The next reservation pass ends its claims.
            }
            int capacity = key.isWhole() && target != null && target.isCreature()
                    ? target.archetype().reservable()
                    : 1;
            assertThat(holders).as("promise 3: the holders of %s", key).isLessThanOrEqualTo(capacity);
        });
    }

    private static void checkLodgings(Space space) {
        var parts = space.parts();
        var sources = new LinkedHashSet<Source>(parts.buildings().all());
        var inside = parts.entities().all().stream().filter(Entity::isInside).toList();
        inside.forEach(creature -> sources.add(parts.lodgings().sourceOf(creature)));
        assertThat(sources).as("the sources of those inside").doesNotContainNull();
        var listed = sources.stream()
                .flatMap(source -> Stream.concat(source.occupants().stream(), source.patients().stream()))
                .toList();
        if (listed.size() != inside.size() || !new HashSet<>(listed).equals(new HashSet<>(inside))) {
            throw new AssertionError("inside: " + inside + ", but listed: " + listed);
        }
        for (var building : parts.buildings().all()) {
            assertThat(building.patients())
                    .as("the patients of %s", building.name())
                    .hasSizeLessThanOrEqualTo(building.definition().beds());
        }
    }
}
