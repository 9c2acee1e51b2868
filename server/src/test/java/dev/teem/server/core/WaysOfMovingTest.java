package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.command.console.ReloadCommand;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.Collision;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Wading, swimming, flying, climbing and falling, on the real tick. The ground is at y 64. */
class WaysOfMovingTest {
    private static final String CREATURES = """
            blocks:
              fire: {solid: false, opaque: false}
              coals: {}
            archetypes:
              deer: {behavior: still, speed: 8, size: {width: 0.8, height: 1.5}}
              wolf: {behavior: still, speed: 8, avoid: [fire, coals]}
              trout: {behavior: still, speed: 8, moves: swim, size: {width: 0.5, height: 0.4}}
              crow: {behavior: still, speed: 8, moves: fly, size: {width: 0.5, height: 0.5}}
              otter: {behavior: still, speed: 8, moves: amphibious}
              monkey: {behavior: still, speed: 8, climbs: true}
              sheep: {behavior: wander, speed: 4, roam: 8, rest: 1s}
              carp: {behavior: wander, moves: swim, rest: 1s, size: {width: 0.5, height: 0.4}}
              lark: {behavior: wander, moves: fly, rest: 1s, altitude: {min: 4, max: 7}}
            """;

    private final Scene scene = Scene.meadow(CREATURES);

    WaysOfMovingTest() {
        scene.join("ada").subscribe(2);
    }

    private void fill(String block, int x1, int y1, int z1, int x2, int y2, int z2) {
        scene.fill(block, new Cell(x1, y1, z1), new Cell(x2, y2, z2));
    }

    /** Walls in a lane along x, from 4 to 24 at z 10, so that nothing in it can be walked round. */
    private void buildLane() {
        fill("stone", 3, 64, 9, 25, 67, 11);
        fill("air", 4, 64, 10, 24, 67, 10);
    }

    @Test
    void aSwimmingPetGoesWithATeleportedOwnerOnlyToWater() {
        var bob = scene.join("bob").subscribe(2);
        fill("pond", 4, 61, 4, 8, 63, 8);
        fill("pond", 24, 61, 4, 28, 63, 8);
        var pond = Position.floorOf(6, 62, 6);
        var trout = scene.entity(scene.host(new SpawnCommand("meadow", "trout", "", 0, pond, true, false, bob.id()))
                .id());

        bob.teleport(at(-20, -20));
        assertThat(scene.runSeconds(1).feetOf(trout)).isEqualTo(pond);

        bob.teleport(at(23, 6));
        assertThat(scene.runSeconds(1).feetOf(trout).cellX()).isBetween(24, 28);
    }

    /** Sends a creature to a point, and returns where it was on each tick until it stopped. */
    private List<Position> send(Entity creature, Position to) {
        scene.host(new SteerCommand(creature.id(), to, 0));
        return follow(creature);
    }

    private List<Position> follow(Entity creature) {
        var track = new ArrayList<Position>();
        scene.runTicks(1).runUntil(60, () -> {
            track.add(scene.feetOf(creature));
            return !scene.systems().navigator().isWalking(creature);
        });
        return track;
    }

    private boolean gets(Entity creature, Position to) {
        send(creature, to);
        return scene.feetOf(creature).equals(to);
    }

    /** Returns the names of the blocks that a creature overlaps anywhere on a track. */
    private Set<String> blocksTouched(Entity creature, List<Position> track) {
        var names = new HashSet<String>();
        var environment = scene.systems().terrainQueries().environment();
        for (var feet : track) {
            var cells = creature.size().cellsAt(feet);
            for (int x = cells.min().x(); x <= cells.max().x(); x++) {
                for (int y = cells.min().y(); y <= cells.max().y(); y++) {
                    for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                        names.add(environment.blockAt(new Cell(x, y, z)).name());
                    }
                }
            }
        }
        return names;
    }

    @Test
    void aWalkerWadesNoDeeperThanItIsTallAndNeverIntoOtherLiquid() {
        buildLane();
        fill("pond", 8, 63, 10, 14, 63, 10);
        var deer = scene.spawn("deer", at(5, 10));
        assertThat(gets(deer, at(20, 10))).isTrue();

        fill("pond", 11, 62, 10, 12, 62, 10);
        assertThat(gets(deer, at(5, 10))).as("2 deep").isFalse();

        fill("stone", 11, 62, 10, 12, 62, 10);
        fill("water", 11, 63, 10, 11, 63, 10);
        assertThat(gets(deer, at(5, 10))).as("not swimmable").isFalse();
    }

    @Test
    void aFenceOneHighIsNotSteppedOnAlthoughAWallIs() {
        buildLane();
        fill("stone", 12, 64, 10, 12, 64, 10);
        var deer = scene.spawn("deer", at(5, 10));
        assertThat(gets(deer, at(20, 10))).isTrue();

        fill("railing", 12, 64, 10, 12, 64, 10);
        assertThat(gets(deer, at(5, 10))).isFalse();
    }

    @Test
    void levelGroundThatIsNotWalkableIsWalkedRound() {
        fill("railing", 16, 63, 0, 31, 63, 15);
        var deer = scene.spawn("deer", at(12, 8));

        assertThat(send(deer, at(35, 8))).noneMatch(feet -> feet.cellX() >> 4 == 1 && feet.cellZ() >> 4 == 0);
        assertThat(scene.feetOf(deer)).isEqualTo(at(35, 8));
    }

    @Test
    void avoidedBlocksAreNeitherEnteredNorStoodOnEvenWhenPlacedOnTheWay() {
        var wolf = scene.spawn("wolf", at(2, 10));
        fill("coals", 8, 63, 7, 8, 63, 13);
        scene.host(new SteerCommand(wolf.id(), at(24, 10), 0));
        scene.runTicks(3);
        fill("fire", 18, 64, 0, 18, 64, 20);

        var track = follow(wolf);

        assertThat(scene.feetOf(wolf)).isEqualTo(at(24, 10));
        assertThat(blocksTouched(wolf, track)).containsExactly("air");
        assertThat(blocksTouched(
                        wolf,
                        track.stream()
                                .map(feet -> feet.plus(0, -Position.BLOCK, 0))
                                .toList()))
                .containsExactly("grass");
    }

    @Test
    void aFishDivesUnderADamAndCannotBeSentAshore() {
        fill("pond", 4, 58, 8, 20, 63, 12);
        fill("stone", 12, 59, 8, 12, 63, 12);
        var trout = scene.spawn("trout", Position.floorOf(5, 63, 10));
        var farSide = Position.floorOf(19, 62, 10);

        assertThat(blocksTouched(trout, send(trout, farSide))).containsExactly("pond");
        assertThat(scene.feetOf(trout)).isEqualTo(farSide);
        assertThat(blocksTouched(trout, send(trout, at(26, 10)))).containsExactly("pond");
    }

    @Test
    void aFishKeepsToTheWaterThatIsLeftAndLiesStillWithoutAny() {
        fill("pond", 4, 58, 8, 20, 63, 12);
        var trout = scene.spawn("trout", Position.floorOf(5, 63, 10));
        scene.host(new SteerCommand(trout.id(), Position.floorOf(19, 63, 10), 0));

        fill("air", 4, 61, 8, 20, 63, 12);
        assertThat(blocksTouched(trout, follow(trout))).containsExactly("pond");

        scene.host(new TeleportCommand(trout.id(), "", at(21, 10)));
        assertThat(blocksTouched(trout, List.of(scene.feetOf(trout)))).containsExactly("pond");

        scene.host(new TeleportCommand(trout.id(), "", Position.floorOf(10, 70, 25)));
        assertThat(gets(trout, at(12, 25))).isFalse();
        assertThat(scene.feetOf(trout)).isEqualTo(at(10, 25));

        fill("pond", 9, 64, 24, 13, 64, 26);
        assertThat(gets(trout, at(12, 25))).isTrue();
    }

    @Test
    void aFishLeavesItsCarrierOnlyIntoWater() {
        fill("pond", 4, 62, 8, 8, 63, 12);
        var trout = scene.spawn("trout", Position.floorOf(5, 63, 10));
        var otter = scene.spawn("otter", at(15, 10));
        scene.host(new AdmitCommand(trout.id(), "", otter.id(), new AdmitOptions(false, 1, 0, false)));

        scene.runSeconds(3);
        assertThat(trout.isInside()).isTrue();

        send(otter, Position.floorOf(6, 63, 10));
        scene.runUntil(3, trout::isInWorld);
        assertThat(blocksTouched(trout, List.of(scene.feetOf(trout)))).containsExactly("pond");
    }

    @Test
    void aBirdFindsAHighWindowHoversAndFallsWhenItDies() {
        fill("stone", 10, 64, 6, 18, 72, 14);
        fill("air", 11, 64, 7, 17, 71, 13);
        fill("air", 18, 69, 10, 18, 69, 10);
        var crow = scene.spawn("crow", Position.floorOf(5, 66, 10));
        var inside = Position.floorOf(12, 67, 8);

        assertThat(blocksTouched(crow, send(crow, inside))).containsExactly("air");
        assertThat(scene.runSeconds(2).feetOf(crow)).isEqualTo(inside);
        assertThat(scene.kill(crow).runSeconds(1).feetOf(crow)).isEqualTo(at(12, 8));
    }

    @Test
    void aReloadThatTurnsAFishIntoAWalkerLetsItSink() {
        fill("pond", 4, 58, 8, 8, 63, 12);
        var trout = scene.spawn("trout", Position.floorOf(5, 63, 10));

        scene.host(new ReloadCommand(Scene.read(Scene.MEADOW, CREATURES.replace("moves: swim", "moves: walk"))));

        assertThat(scene.runSeconds(2).feetOf(trout)).isEqualTo(Position.floorOf(5, 58, 10));
    }

    @Test
    void anOtterCrossesDeepWaterAndDivesToTheBottom() {
        buildLane();
        fill("pond", 8, 56, 10, 16, 63, 10);
        var otter = scene.spawn("otter", at(5, 10));

        assertThat(gets(otter, at(20, 10))).isTrue();
        assertThat(gets(otter, Position.floorOf(10, 56, 10))).isTrue();
        assertThat(gets(otter, at(5, 10))).isTrue();
    }

    @Test
    void onlyAClimberGoesUpALadderAndItFallsIfTheLadderIsRemoved() {
        fill("stone", 10, 64, 9, 12, 71, 11);
        fill("ladder", 9, 64, 10, 9, 71, 10);
        var top = Position.floorOf(11, 72, 10);
        var monkey = scene.spawn("monkey", at(20, 10));

        assertThat(gets(scene.spawn("deer", at(5, 10)), top)).isFalse();
        assertThat(gets(monkey, top)).isTrue();
        assertThat(gets(monkey, at(20, 10))).isTrue();
        assertThat(gets(monkey, Position.floorOf(9, 69, 10))).isTrue();

        fill("air", 9, 64, 10, 9, 71, 10);
        assertThat(scene.runSeconds(1).feetOf(monkey)).isEqualTo(at(9, 10));
    }

    @Test
    void aWalkThatAcceptsTheNearestPointEndsAtTheFootOfAPost() {
        fill("stone", 25, 64, 10, 25, 65, 10);
        fill("stone", 15, 64, 5, 15, 66, 15);
        var deer = scene.spawn("deer", at(2, 10));
        var postTop = new PathTarget(Position.floorOf(25, 66, 10), 1, PathPriority.URGENT, false, 20_000);

        scene.systems().navigator().walk(deer, postTop);
        assertThat(follow(deer)).containsOnly(at(2, 10));

        scene.systems().navigator().walk(deer, postTop.orNearest());
        follow(deer);
        assertThat(scene.feetOf(deer).groundDistance(postTop.to())).isEqualTo(1);
    }

    @Test
    void twentyWanderersStayOutOfAPitTwoDeepForTenMinutes() {
        fill("stone", 3, 64, 3, 21, 66, 21);
        fill("air", 4, 64, 4, 20, 66, 20);
        fill("air", 10, 62, 10, 14, 63, 14);
        var flock = new ArrayList<Entity>();
        for (int i = 0; i < 20; i++) {
            flock.add(scene.spawn("sheep", at(5 + i % 10, i < 10 ? 6 : 18)));
        }

        scene.runSeconds(600);

        assertThat(flock).allMatch(sheep -> scene.feetOf(sheep).cellY() == 64);
        assertThat(flock).allMatch(sheep -> sheep.arrivalTick() > scene.now() - 1200);
    }

    @Test
    void fishWanderAtManyDepthsAndBirdsWithinTheirAltitude() {
        fill("pond", 4, 58, 4, 12, 63, 12);
        var carp = scene.spawn("carp", Position.floorOf(8, 63, 8));
        var lark = scene.spawn("lark", Position.floorOf(8, 69, 8));
        var swum = new ArrayList<Position>();
        var heights = new HashSet<Integer>();

        scene.onTick(output -> {
                    swum.add(scene.feetOf(carp));
                    heights.add(scene.feetOf(lark).cellY() - 64);
                })
                .runSeconds(60);

        assertThat(blocksTouched(carp, swum)).containsExactly("pond");
        assertThat(swum.stream().map(Position::cellY).distinct()).hasSizeGreaterThan(2);
        assertThat(heights).hasSizeGreaterThan(2).isSubsetOf(4, 5, 6, 7);
    }

    @Test
    void aBirdUnderALowRoofStillWanders() {
        fill("stone", -20, 66, -20, 40, 66, 40);
        var lark = scene.spawn("lark", at(8, 8));

        scene.runSeconds(30);
        var halfway = scene.feetOf(lark);

        assertThat(scene.runSeconds(15).feetOf(lark)).isNotEqualTo(halfway);
    }

    @Test
    void whatHasNoFloorFallsOffTheWorldInOnePath() {
        var deer = scene.spawn("deer", at(10, 10));
        var meat = scene.drop("meat", at(11, 10));

        fill("air", 9, 0, 9, 12, 63, 11);

        assertThat(List.of(deer, meat)).allSatisfy(entity -> {
            assertThat(entity.path().legCount()).isEqualTo(1);
            assertThat(entity.destination().y()).isEqualTo(Collision.VOID_Y);
        });
    }

    @Test
    void aWanderingBirdRestsAtItsAltitudeOverUnevenGroundAndNeverOverTheVoid() {
        fill("stone", 10, 64, -20, 40, 66, 40);
        fill("air", -12, 0, -20, 2, 63, 40);
        var lark = scene.spawn("lark", Position.floorOf(7, 69, 8));
        var groundLevels = new HashSet<Integer>();

        for (int tick = 0; tick < 2400; tick++) {
            var feet = scene.runTicks(1).feetOf(lark);
            var collision = scene.systems().collision();
            assertThat(collision.fits(lark.size(), feet)).isTrue();
            if (lark.arrivalTick() <= scene.now()) {
                int ground = collision.fallDestination(lark.size(), feet).cellY();
                assertThat(feet.cellY() - ground).isBetween(4, 7);
                groundLevels.add(ground);
            }
        }

        assertThat(groundLevels).containsExactlyInAnyOrder(64, 67);
    }

    @Test
    void aFishThatMustStayHiddenIsNotSpawnedWhereItWouldBePutIntoWaterInView() {
        fill("stone", -3, 64, 5, 3, 67, 9);
        fill("air", 0, 64, 6, 0, 64, 6);
        var cave = at(0, 6);
        scene.host(new SpawnCommand("meadow", "trout", "", 0, cave, false, true, 0));

        fill("pond", 0, 64, 4, 0, 64, 4);

        assertThat(scene.refusalOf(new SpawnCommand("meadow", "trout", "", 0, cave, false, true, 0))
                        .toString())
                .contains("A player would see it.");
    }
}
