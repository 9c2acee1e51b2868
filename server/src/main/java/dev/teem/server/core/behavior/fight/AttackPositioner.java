package dev.teem.server.core.behavior.fight;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.place.AttackPlaces;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.navigation.Navigator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one fighter a place of its own to stand, and walks it there. A melee fighter that has come within reach stays
 * where it is if there is room. Otherwise it takes a free slot of the front ring round its target, or waits in a ring
 * farther back. A ranged fighter, or one that cannot get at its target, only steps aside from the others.
 */
final class AttackPositioner {
    /** The front ring has this many slots, the second twice as many, and so on. */
    private static final int FRONT_SLOTS = 8;

    private static final int MAX_RINGS = 6;
    private static final double GAP_BLOCKS = 0.25;
    private static final int MAX_NODES = 300;
    /** How many places one search tests against the terrain, which costs more than testing for room. */
    private static final int MAX_TERRAIN_TESTS = 24;
    /** The heights, in blocks from the creature's own, at which a place's floor may be. */
    private static final int[] FLOOR_STEPS = {0, 1, -1};

    /** For each ring and each of its slots, the x and then the z of the direction from the ring's center. */
    private static final double[][] DIRECTIONS = IntStream.range(0, MAX_RINGS)
            .mapToObj(AttackPositioner::directionsOf)
            .toArray(double[][]::new);

    private final boolean leashed;
    private AttackPlaces.@Nullable Place place;
    private boolean waitsBehind;
    /** The places that the creature could not walk to. Only the latest are kept. */
    private List<Position> unreachable = List.of();

    AttackPositioner(boolean leashed) {
        this.leashed = leashed;
    }

    private static double[] directionsOf(int ring) {
        int slots = FRONT_SLOTS * (ring + 1);
        var directions = new double[2 * slots];
        for (int slot = 0; slot < slots; slot++) {
            directions[2 * slot] = StrictMath.sin(2 * Math.PI * slot / slots);
            directions[2 * slot + 1] = StrictMath.cos(2 * Math.PI * slot / slots);
        }
        return directions;
    }

    /** Returns the distance between the feet of a melee fighter in the front ring and those of its target, in blocks. */
    static double frontDistance(Entity creature, Entity target) {
        double toEdge = Math.min(
                creature.size().widthInBlocks() / 2 + 0.75,
                0.9 * creature.stats().reach());
        return target.size().widthInBlocks() / 2 + toEdge;
    }

    long prefetch() {
        return place == null ? 0 : place.feet().x();
    }

    boolean hasPlace() {
        return place != null;
    }

    /** Returns whether the creature found no room in the front ring. */
    boolean waitsBehind() {
        return waitsBehind;
    }

    /** Gives the place up if the walk to it failed, or the creature was moved off it. Call it first in each update. */
    void observe(Agent agent) {
        if (place != null && agent.walkFailed()) {
            unreachable =
                    new ArrayList<>(unreachable.subList(unreachable.size() < FRONT_SLOTS ? 0 : 1, unreachable.size()));
            unreachable.add(place.feet());
            release(agent);
        } else if (place != null && !agent.isWalking() && place.feet().groundDistance(agent.feet()) > GAP_BLOCKS) {
            release(agent);
        }
    }

    /** Takes a place in the rings round a target, for a creature that is within reach of it. */
    void surround(Agent agent, Entity target) {
        var feet = agent.feet();
        var center = target.positionAt(agent.now());
        var places = agent.context.attackPlaces();
        if (places.hasRoom(agent.self, feet) && !AttackPlaces.overlap(agent.self.size(), feet, target.size(), center)) {
            place = places.claim(agent.self, feet, target, nearestSlot(0, center, feet));
        }
        if (place == null) {
            place = search(agent, target, center, 0, 1);
        }
        waitsBehind = place == null;
        if (place == null) {
            place = search(agent, target, center, 1, MAX_RINGS);
        }
        goToPlace(agent);
    }

    /** Moves a creature that waits behind to the front ring, if a slot has come free. */
    void moveUp(Agent agent, Entity target) {
        var better = search(agent, target, target.positionAt(agent.now()), 0, 1);
        if (better != null) {
            release(agent);
            place = better;
            goToPlace(agent);
        }
    }

    /** Takes the place where the creature stands, or the nearest free one, with no slot. */
    void standApart(Agent agent) {
        if (!agent.context.attackPlaces().hasRoom(agent.self, agent.feet())) {
            place = search(agent, null, agent.feet(), 0, MAX_RINGS);
        }
        goToPlace(agent);
    }

    /** Walks to the place. A creature that has found none stays where it is. */
    private void goToPlace(Agent agent) {
        if (place == null) {
            place = agent.context.attackPlaces().take(agent.self, agent.feet());
        }
        if (place.feet().equals(agent.feet())) {
            agent.halt();
        } else {
            // A walk with no tolerance ends on the floor, which would be wrong in the air or in water.
            double within = Navigator.bodyOf(agent.self).needsFloor() ? 0 : 0.05;
            agent.walk(new PathTarget(place.feet(), within, PathPriority.URGENT, leashed, MAX_NODES));
        }
    }

    /**
     * Takes the first usable place of some rings round a center, starting from the side on which the creature is. With
     * no target, the rings are round the creature itself.
     */
    private AttackPlaces.@Nullable Place search(
            Agent agent, @Nullable Entity target, Position center, int firstRing, int endRing) {
        var self = agent.self;
        if (self.stats().speed() <= 0) {
            return null;
        }
        var places = agent.context.attackPlaces();
        var feet = agent.feet();
        double spacing = self.size().widthInBlocks() + GAP_BLOCKS;
        double front = target == null ? spacing : frontDistance(self, target);
        int terrainTests = 0;
        for (int ring = firstRing; ring < endRing; ring++) {
            int slots = FRONT_SLOTS * (ring + 1);
            int nearest = nearestSlot(ring, center, feet);
            double radius = front + ring * spacing;
            for (int i = 0; i < slots; i++) {
                int slot = Math.floorMod(nearest + (i % 2 == 0 ? -i / 2 : (i + 1) / 2), slots);
                var point = new Position(
                        center.x() + Position.units(radius * DIRECTIONS[ring][2 * slot]),
                        feet.y(),
                        center.z() + Position.units(radius * DIRECTIONS[ring][2 * slot + 1]));
                if (!places.hasRoom(self, point)) {
                    continue;
                } else if (++terrainTests > MAX_TERRAIN_TESTS) {
                    return null;
                }
                var spot = usableSpotAt(agent, point);
                if (spot != null && target == null) {
                    return places.take(self, spot);
                } else if (spot != null && target != null && canFightFrom(agent, spot, target, ring == 0)) {
                    var claimed = places.claim(self, spot, target, FRONT_SLOTS * ring * (ring + 1) / 2 + slot);
                    if (claimed != null) {
                        return claimed;
                    }
                }
            }
        }
        return null;
    }

    /** Returns where the creature can stand at a point, or a step above or below it, or null. */
    private @Nullable Position usableSpotAt(Agent agent, Position point) {
        var home = agent.self.home();
        if (leashed && home != null && !home.allows(point)) {
            return null;
        }
        var body = Navigator.bodyOf(agent.self);
        int level = body.walks() ? point.cellY() * Position.BLOCK : point.y();
        for (int step : FLOOR_STEPS) {
            var tried = new Position(point.x(), level + step * Position.BLOCK, point.z());
            var spot = body.walks() ? agent.context.collision().alignToFloor(tried) : tried;
            if (agent.context.collision().canOccupy(body, spot)) {
                return !unreachable.contains(spot)
                                && agent.context.attackPlaces().hasRoom(agent.self, spot)
                        ? spot
                        : null;
            }
        }
        return null;
    }

    private static boolean canFightFrom(Agent agent, Position spot, Entity target, boolean mustReach) {
        var reach = agent.context.reach();
        long stepsBefore = reach.raySteps();
        boolean usable = (!mustReach || reach.reachesFrom(agent.self, spot, target))
                && reach.hasClearLineFrom(agent.self, spot, target);
        agent.countExamined(reach.raySteps() - stepsBefore);
        return usable;
    }

    private static int nearestSlot(int ring, Position center, Position feet) {
        double dx = (double) feet.x() - center.x();
        double dz = (double) feet.z() - center.z();
        var directions = DIRECTIONS[ring];
        int nearest = 0;
        for (int i = 2; i < directions.length; i += 2) {
            if (dx * directions[i] + dz * directions[i + 1] > dx * directions[nearest] + dz * directions[nearest + 1]) {
                nearest = i;
            }
        }
        return nearest / 2;
    }

    void release(Agent agent) {
        if (place != null) {
            agent.context.attackPlaces().release(place);
            place = null;
        }
        waitsBehind = false;
    }
}
