package dev.teem.server.core.voxel;

import static dev.teem.server.core.navigation.NavigationFixture.at;
import static dev.teem.server.core.navigation.NavigationFixture.exactly;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.WATER;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.geometry.path.PathPriority;
import dev.teem.server.core.geometry.path.PathTarget;
import dev.teem.server.core.navigation.NavigationFixture;
import dev.teem.server.core.navigation.Navigator;
import dev.teem.server.core.terrain.BlockFlag;
import dev.teem.server.core.terrain.TerrainFixture;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Walks in walled yards of random steps, pits, pools and overhangs. The paddock checks every tick for collisions. */
class RoughGroundTest {
    private static final double[][] BODIES = {{0.4, 0.5}, {0.6, 1.8}, {1, 1}, {1, 2}, {1.4, 1.2}, {2, 2}, {3, 1}};
    private static final int REACH = 13;
    private static final Block POND = new Block("pond", false, false, true, false, 0, 0, true, true);
    private static final Block RAILING = new Block("railing", true, false, false, false, 0, 0, false, false);

    @Test
    void aGoalIsReachedJustWhenBreadthFirstSearchReachesIt() {
        int reached = 0;
        int walks = 0;
        for (int seed = 0; seed < 70; seed++) {
            var random = new Random(seed);
            var fixture = new NavigationFixture(roughYard(random));
            var body = BODIES[seed % BODIES.length];
            var slow = new SlowWalker(fixture.terrainFixture, (int) Math.ceil(body[0]), (int) Math.ceil(body[1]));
            var places = slow.places();
            var beast = fixture.creature(body[0], body[1], slow.center(places.get(0)));
            NavigationFixture.setSpeed(beast, 3 + random.nextInt(9), false);
            for (int walk = 0; walk < 12; walk++, walks++) {
                var from = places.get(random.nextInt(places.size()));
                var to = places.get(random.nextInt(places.size()));
                fixture.navigator.teleport(beast, slow.center(from));
                fixture.navigator.walk(beast, exactly(slow.center(to)));
                boolean arrived = fixture.awaitEnd(
                        beast,
                        () -> assertThat(fixture.terrainFixture.terrain.any(
                                        BlockFlag.LIQUID, beast.size().cellsAt(fixture.positionOf(beast))))
                                .isFalse());

                assertThat(arrived)
                        .as("seed %d, %s to %s", seed, from, to)
                        .isEqualTo(slow.reach(from).contains(to));
                assertThat(fixture.positionOf(beast)).isEqualTo(slow.center(arrived ? to : from));
                reached += arrived ? 1 : 0;
            }
        }
        assertThat(reached).isBetween(walks / 4, walks * 9 / 10);
    }

    @Test
    void underRandomOrdersAndEditsNoBodyIsInABlockAndAllComeToRestOnAFloor() {
        for (int seed = 0; seed < 12; seed++) {
            var random = new Random(seed);
            var fixture = new NavigationFixture(roughYard(random));
            fixture.nodesPerTick = 100;
            var herd = Arrays.stream(BODIES)
                    .map(body -> fixture.creature(body[0], body[1], at(0, 75, 0)))
                    .toList();
            herd.forEach(fixture.navigator::snapToGround);
            for (int tick = 0; tick < 2000; tick++) {
                var beast = herd.get(random.nextInt(herd.size()));
                var point = at(random.nextDouble(-12, 12), random.nextDouble(62, 68), random.nextDouble(-12, 12));
                switch (random.nextInt(25)) {
                    case 0, 1 -> fixture.navigator.walkStraight(beast, point);
                    case 2 -> fixture.navigator.walk(beast, exactly(point));
                    case 3 ->
                        fixture.navigator.walk(beast, new PathTarget(point, 1.5, PathPriority.LEISURELY, true, 500));
                    case 4 ->
                        fixture.terrainFixture.set(
                                point.cellX(), point.cellY(), point.cellZ(), tick % 2 == 0 ? STONE : Block.AIR);
                    case 5 -> {
                        NavigationFixture.setSpeed(beast, random.nextInt(9), tick < 1500 && tick % 5 == 0);
                        fixture.navigator.onMovementStatsChanged(beast);
                    }
                    default -> {}
                }
                fixture.tick();
                herd.forEach(each -> assertThat(fixture.collision.fits(each.size(), fixture.positionOf(each)))
                        .isTrue());
            }
            herd.forEach(each -> NavigationFixture.setSpeed(each, 8, false));
            herd.forEach(fixture.navigator::onMovementStatsChanged);
            fixture.run(400);

            assertThat(fixture.navigator.isIdle()).isTrue();
            herd.forEach(each -> assertThat(fixture.collision.fallDestination(each.size(), fixture.positionOf(each)))
                    .isEqualTo(fixture.positionOf(each)));
        }
    }

    @Test
    void aSwimmerOrAFlierReachesExactlyTheCellsThatItsElementConnects() {
        int reached = 0;
        for (int seed = 0; seed < 28; seed++) {
            var random = new Random(seed);
            boolean swims = seed % 2 == 0;
            var element = swims ? POND : Block.AIR;
            var cave = TerrainFixture.flat().load(box(-16, 0, -16, 31, 0, 31));
            for (int chamber = 0; chamber < 45; chamber++) {
                var min = new Cell(random.nextInt(14), random.nextInt(44, 56), random.nextInt(14));
                var max = min.plus(random.nextInt(6), random.nextInt(6), random.nextInt(6));
                cave.fill(Box.between(min, max), chamber % 9 > 0 ? element : swims ? Block.AIR : POND);
            }
            var body = BODIES[seed % BODIES.length];
            var slow = new SlowWalker(cave, (int) Math.ceil(body[0]), (int) Math.ceil(body[1]));
            var places = new ArrayList<Cell>();
            for (int cell = 0; cell < 20 * 20 * 18; cell++) {
                var place = new Cell(cell % 20, 44 + cell / 400, cell / 20 % 20);
                if (!slow.touches(place, block -> !block.equals(element))) {
                    places.add(place);
                }
            }
            var fixture = new NavigationFixture(cave);
            var beast = fixture.creature(
                    body[0], body[1], swims ? "moves: swim" : "moves: fly", slow.center(places.get(0)));
            for (int walk = 0; walk < 8; walk++) {
                var from = places.get(random.nextInt(places.size()));
                var to = places.get(random.nextInt(places.size()));
                fixture.navigator.teleport(beast, slow.center(from));
                fixture.navigator.walk(beast, exactly(slow.center(to)));

                boolean arrived = fixture.awaitEnd(
                        beast,
                        () -> assertThat(
                                        fixture.collision.canOccupy(Navigator.bodyOf(beast), fixture.positionOf(beast)))
                                .isTrue());

                assertThat(arrived).as("seed %d, %s to %s", seed, from, to).isEqualTo(connects(places, from, to));
                reached += arrived ? 1 : 0;
            }
        }
        assertThat(reached).isBetween(60, 210);
    }

    @Test
    void noWayOfMovingLeadsIntoAHazardOrEndsInMidAir() {
        var ways = List.of(
                "avoid: [torch]",
                "climbs: true",
                "moves: amphibious, climbs: true",
                "moves: swim",
                "moves: fly, avoid: [torch]");
        var blocks = List.of(POND, POND, POND, RAILING, TerrainFixture.LADDER, TerrainFixture.TORCH);
        int moves = 0;
        for (int seed = 0; seed < 35; seed++) {
            var random = new Random(seed);
            var yard = roughYard(random);
            for (int feature = 0; feature < 36; feature++) {
                var min = new Cell(
                        random.nextInt(-REACH, REACH - 4), random.nextInt(60, 66), random.nextInt(-REACH, REACH - 4));
                var max = min.plus(random.nextInt(5), random.nextInt(5), random.nextInt(5));
                yard.fill(Box.between(min, max), blocks.get(feature % blocks.size()));
            }
            yard.fill(box(-2, 61, -2, 2, 63, 2), POND);
            var fixture = new NavigationFixture(yard);
            var size = BODIES[seed % BODIES.length];
            var beast = fixture.creature(size[0], size[1], ways.get(seed % ways.size()), at(0, 90, 0));
            var body = Navigator.bodyOf(beast);
            fixture.navigator.teleport(beast, fixture.collision.nearestPlace(body, new Cell(0, 63, 0), 10));
            for (int order = 0; order < 40; order++) {
                var from = fixture.positionOf(beast);
                var point = at(random.nextDouble(-12, 12), random.nextDouble(60, 70), random.nextDouble(-12, 12));
                switch (order % 4) {
                    case 0 -> fixture.navigator.stroll(beast, point, new SeededRandom(seed, "stroll", 0, order));
                    case 1 ->
                        fixture.navigator.walk(
                                beast, new PathTarget(point, order % 3, PathPriority.URGENT, false, 1500).orNearest());
                    case 2 -> fixture.navigator.walkStraight(beast, point);
                    default -> fixture.navigator.stop(beast);
                }
                for (int ticks = random.nextInt(80); ticks >= 0; ticks--) {
                    fixture.tick();
                    var feet = fixture.positionOf(beast);
                    assertThat(fixture.collision.isInHazard(body, feet))
                            .as("seed %d at %s on %s", seed, feet, beast.path())
                            .isFalse();
                    if (fixture.navigator.isIdle()) {
                        assertThat(fixture.collision.restingPlace(body, feet))
                                .as("seed %d", seed)
                                .isEqualTo(feet);
                    }
                }
                moves += fixture.positionOf(beast).equals(from) ? 0 : 1;
            }
        }
        assertThat(moves).isGreaterThan(500);
    }

    private static boolean connects(List<Cell> places, Cell from, Cell to) {
        var unseen = new HashSet<>(places);
        unseen.remove(from);
        for (var waiting = new ArrayDeque<>(List.of(from)); !waiting.isEmpty(); ) {
            var at = waiting.remove();
            for (int step : new int[] {-1, 1}) {
                Stream.of(at.plus(step, 0, 0), at.plus(0, step, 0), at.plus(0, 0, step))
                        .filter(unseen::remove)
                        .forEach(waiting::add);
            }
        }
        return !unseen.contains(to);
    }

    private static TerrainFixture roughYard(Random random) {
        var terrainFixture =
                TerrainFixture.flat().fill(box(-REACH - 1, 64, -REACH - 1, REACH + 1, 99, REACH + 1), STONE);
        terrainFixture.fill(box(-REACH, 64, -REACH, REACH, 99, REACH), Block.AIR);
        for (int feature = 0; feature < 90; feature++) {
            int x = random.nextInt(-REACH, REACH - 2);
            int z = random.nextInt(-REACH, REACH - 2);
            int farX = x + random.nextInt(4);
            int farZ = z + random.nextInt(4);
            int slab = random.nextInt(65, 69);
            switch (random.nextInt(8)) {
                case 0 -> terrainFixture.fill(box(x, random.nextInt(59, 64), z, farX, 63, farZ), Block.AIR);
                case 1 -> terrainFixture.fill(box(x, 63, z, farX, 63, farZ), WATER);
                case 2 -> terrainFixture.fill(box(x, slab, z, farX, slab, farZ), STONE);
                case 3, 4 -> terrainFixture.fill(box(x, 64, z, farX, random.nextInt(64, 68), farZ), STONE);
                default -> terrainFixture.fill(box(x, 64, z, farX, 64, farZ), STONE);
            }
        }
        return terrainFixture;
    }

    /** The rules of walking, cell by cell, for a body of whole cells. A place is its lowest corner. */
    private record SlowWalker(TerrainFixture terrainFixture, int width, int height) {
        Position center(Cell place) {
            return at(place.x() + width / 2.0, place.y(), place.z() + width / 2.0);
        }

        List<Cell> places() {
            var places = new ArrayList<Cell>();
            for (int x = -REACH; x <= REACH; x++) {
                for (int z = -REACH; z <= REACH; z++) {
                    for (int y = 58; y < 72; y++) {
                        var place = new Cell(x, y, z);
                        if (isFree(place) && hasFloor(place)) {
                            places.add(place);
                        }
                    }
                }
            }
            return places;
        }

        Set<Cell> reach(Cell start) {
            var seen = new HashSet<>(List.of(start));
            for (var waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
                var from = waiting.remove();
                for (var to :
                        List.of(from.plus(1, 0, 0), from.plus(-1, 0, 0), from.plus(0, 0, 1), from.plus(0, 0, -1))) {
                    if (touches(to, Block::solid) && isFree(from.plus(0, 1, 0))) {
                        to = to.plus(0, 1, 0);
                    }
                    while (isFree(to) && !hasFloor(to)) {
                        to = to.plus(0, -1, 0);
                    }
                    if (isFree(to) && from.y() - to.y() <= 3 && seen.add(to)) {
                        waiting.add(to);
                    }
                }
            }
            return seen;
        }

        private boolean isFree(Cell place) {
            return !touches(place, block -> block.solid() || block.liquid());
        }

        private boolean hasFloor(Cell place) {
            return touches(place.plus(0, -1, 0), Block::solid);
        }

        private boolean touches(Cell place, Predicate<Block> kind) {
            for (int cell = 0; cell < width * width * height; cell++) {
                if (kind.test(terrainFixture.terrain.blockAt(
                        place.plus(cell % width, cell / width / width, cell / width % width)))) {
                    return true;
                }
            }
            return false;
        }
    }
}
