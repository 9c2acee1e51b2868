package dev.teem.server.core.navigation;

import static dev.teem.server.core.navigation.NavigationFixture.at;
import static dev.teem.server.core.navigation.NavigationFixture.exactly;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.terrain.TerrainFixture;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AStarSearchTest {
    private final TerrainFixture terrainFixture = TerrainFixture.flat().load(box(-160, 0, -160, 159, 0, 159));
    private final NavigationFixture fixture = new NavigationFixture(terrainFixture);
    private final Navigator navigator = fixture.navigator;

    @Test
    void aMazeIsCrossedWhileOtherSearchesAreServed() {
        carveMaze(125);
        terrainFixture.fill(box(-20, 64, -3, -20, 66, 3), STONE);
        var runner = fixture.creature(1, 1, at(1.5, 64, 1.5));
        var pet = fixture.creature(1, 1, at(-25.5, 64, 0.5));
        NavigationFixture.setSpeed(runner, 20, false);
        fixture.nodesPerTick = 300;

        navigator.walk(runner, exactly(at(123.5, 64, 123.5)));
        navigator.walk(pet, exactly(at(-15.5, 64, 0.5)));
        fixture.run(3);
        assertThat(pet.path().end()).isEqualTo(at(-15.5, 64, 0.5));
        assertThat(runner.path().legCount()).isZero();

        assertThat(fixture.awaitEnd(runner, () -> {})).isTrue();
        assertThat(fixture.positionOf(runner)).isEqualTo(at(123.5, 64, 123.5));
    }

    @Test
    void aSealedGoalIsNoticedEarlyAndAnyOtherCostsNoMoreThanItsBound() {
        terrainFixture.fill(box(20, 64, -3, 26, 66, 3), STONE).fill(box(21, 64, -2, 25, 66, 2), Block.AIR);
        var pet = fixture.creature(1, 1, at(0.5, 64, 0.5));

        assertThat(fixture.reaches(pet, new PathTarget(at(23.5, 64, 0.5), 1.5, PathPriority.URGENT, false, 40_000)))
                .isFalse();
        assertThat(fixture.budget.total()).isLessThan(300);

        assertThat(fixture.reaches(pet, hopeless(PathPriority.URGENT, 5000))).isFalse();
        assertThat(fixture.budget.total()).isBetween(5000L, 5400L);
    }

    @Test
    void urgentSearchesGoFirstButDoNotStarveTheLeisurely() {
        terrainFixture.fill(box(5, 64, -3, 5, 66, 3), STONE);
        var idler = fixture.creature(1, 1, at(0.5, 64, 0.5));
        fixture.nodesPerTick = 500;
        navigator.walk(idler, new PathTarget(at(9.5, 64, 0.5), 0, PathPriority.LEISURELY, false, 1000));
        navigator.walk(fixture.creature(1, 1, at(0.5, 64, 0.5)), hopeless(PathPriority.URGENT, 50_000));

        fixture.run(7);
        assertThat(idler.path().legCount()).isZero();
        fixture.tick();

        assertThat(idler.path().end()).isEqualTo(at(9.5, 64, 0.5));
        assertThat(fixture.budget.spent()).isEqualTo(500);
    }

    @Test
    void moreLongSearchesThanThereIsRoomForAllEndAndKeepNoShortOneWaiting() {
        terrainFixture.fill(box(5, 64, -3, 5, 66, 3), STONE);
        var herd = Stream.generate(() -> fixture.creature(1, 1, at(0.5, 64, 0.5)))
                .limit(40)
                .toList();
        herd.forEach(beast -> navigator.walk(beast, hopeless(PathPriority.URGENT, 10_000)));
        fixture.run(2);

        var pet = fixture.creature(1, 1, at(0.5, 64, 0.5));
        navigator.walk(pet, exactly(at(9.5, 64, 0.5)));
        fixture.tick();
        assertThat(pet.path().end()).isEqualTo(at(9.5, 64, 0.5));

        fixture.run(25);
        assertThat(fixture.ends).extracting(WalkResult::walker).containsExactlyInAnyOrderElementsOf(herd);
    }

    @Test
    void aChaserWhoseSearchesSpanTicksNeitherStallsNorStutters() {
        terrainFixture.fill(box(10, 64, -25, 10, 66, 25), STONE);
        var ghoul = fixture.creature(1, 2, at(0.5, 64, 0.5));
        fixture.nodesPerTick = 150;
        int ticksMoving = 0;
        for (int tick = 0; tick < 150; tick++) {
            if (tick % 3 == 0) {
                navigator.walk(
                        ghoul, new PathTarget(at(20 + tick / 20.0, 64, 3), 1.5, PathPriority.URGENT, false, 9000));
            }
            var before = fixture.positionOf(ghoul);
            fixture.tick();
            if (ticksMoving > 0 || !fixture.positionOf(ghoul).equals(before)) {
                ticksMoving++;
                assertThat(fixture.positionOf(ghoul).distance(before))
                        .as("tick %d", tick)
                        .isBetween(0.1, 0.3);
            }
        }
        assertThat(ticksMoving).isGreaterThan(120);
        assertThat(fixture.awaitEnd(ghoul, () -> {})).isTrue();
    }

    @Test
    void aWallBuiltDuringTheSearchIsWalkedRound() {
        terrainFixture.fill(box(10, 64, -25, 10, 66, 25), STONE);
        var boar = fixture.creature(1, 1, at(0.5, 64, 0.5));
        fixture.nodesPerTick = 100;
        navigator.walk(boar, exactly(at(20.5, 64, 0.5)));
        fixture.run(3);

        terrainFixture.fill(box(-2, 64, -2, 2, 66, -2), STONE).fill(box(-2, 64, 2, 2, 66, 2), STONE);
        terrainFixture.fill(box(2, 64, -2, 2, 66, 2), STONE);

        assertThat(fixture.awaitEnd(boar, () -> {})).isTrue();
    }

    @Test
    void aWorldMovedByWholeRegionsGivesTheSamePath() {
        var paths = IntStream.of(0, -64, -3_999_936).mapToObj(shift -> {
            var moved = new NavigationFixture(
                    TerrainFixture.flat().load(box(shift - 32, 0, shift - 32, shift + 32, 0, shift + 32)));
            moved.terrainFixture.fill(box(shift - 1, 64, shift - 17, shift - 1, 66, shift + 3), STONE);
            moved.terrainFixture.fill(box(shift - 9, 64, shift - 9, shift - 5, 64, shift + 9), STONE);
            Entity boar = moved.creature(0.8, 1, at(shift - 16.3, 64, shift - 0.5));
            assertThat(moved.reaches(boar, exactly(at(shift + 7.7, 64, shift - 5))))
                    .isTrue();
            return IntStream.range(0, 200)
                    .mapToObj(tick -> boar.positionAt(tick).plus(-shift * Position.BLOCK, 0, -shift * Position.BLOCK))
                    .toList();
        });

        assertThat(paths.distinct()).hasSize(1);
    }

    /** In the sky, and so loosely set that no flood from the goal can settle it. */
    private static PathTarget hopeless(PathPriority priority, int maxNodes) {
        return new PathTarget(at(0, 200, 0), 10, priority, false, maxNodes);
    }

    private void carveMaze(int side) {
        terrainFixture.fill(box(0, 64, 0, side - 1, 66, side - 1), STONE);
        var random = new Random(6);
        var trail = new ArrayDeque<>(List.of(new Cell(1, 64, 1)));
        Set<Cell> seen = new HashSet<>(trail);
        while (!trail.isEmpty()) {
            var room = trail.peek();
            var next = new ArrayList<>(
                    List.of(room.plus(2, 0, 0), room.plus(-2, 0, 0), room.plus(0, 0, 2), room.plus(0, 0, -2)));
            next.removeIf(cell -> seen.contains(cell)
                    || !box(0, 64, 0, side - 1, 64, side - 1).contains(cell));
            if (next.isEmpty()) {
                trail.pop();
            } else {
                var chosen = next.get(random.nextInt(next.size()));
                terrainFixture.fill(box(room.x(), 64, room.z(), chosen.x(), 66, chosen.z()), Block.AIR);
                seen.add(chosen);
                trail.push(chosen);
            }
        }
    }
}
