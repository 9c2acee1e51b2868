package dev.teem.server.core.voxel;

import static dev.teem.server.core.navigation.NavigationFixture.at;
import static dev.teem.server.core.terrain.TerrainFixture.LADDER;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.WATER;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.geometry.WorkMeter;
import dev.teem.server.core.geometry.path.Body;
import dev.teem.server.core.geometry.path.MoveMode;
import dev.teem.server.core.geometry.path.Route;
import dev.teem.server.core.terrain.TerrainFixture;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollisionTest {
    private static final BodySize CUBE = BodySize.ofBlocks(1, 1);
    private static final Body WALKER = new Body(CUBE, MoveMode.WALK);

    private final TerrainFixture terrainFixture = TerrainFixture.flat().load(box(-16, 0, -16, 15, 0, 15));
    private final VoxelCollision collision = new VoxelCollision(terrainFixture.terrain, new WorkMeter());

    @Test
    void standingTakesResidentDrySolidGroundUnderAllOfAWideBody() {
        terrainFixture.set(1, 63, 0, Block.AIR).set(5, 64, 5, WATER);

        assertThat(collision.canStand(CUBE, at(0.5, 64, 0.5))).isTrue();
        assertThat(collision.canStand(BodySize.ofBlocks(2, 1), at(0.5, 64, 0.5)))
                .isFalse();
        assertThat(collision.canStand(CUBE, at(0.5, 64.5, 0.5))).isFalse();
        assertThat(collision.canStand(CUBE, at(0.5, 63, 0.5))).isFalse();
        assertThat(collision.canStand(CUBE, at(5.5, 64, 5.5))).isFalse();
        assertThat(collision.canStand(CUBE, at(16, 64, 0.5))).isFalse();
    }

    @Test
    void groundWaterAndLaddersHoldABodyButAWallDoesNot() {
        terrainFixture
                .fill(box(1, 64, 0, 1, 80, 0), STONE)
                .set(5, 70, 0, LADDER)
                .set(8, 70, 0, WATER);

        assertThat(collision.isSupported(BodySize.PLAYER, at(-3, 64.03, 0))).isTrue();
        assertThat(collision.isSupported(BodySize.PLAYER, at(-3, 63.99, 0))).isTrue();
        assertThat(collision.isSupported(BodySize.PLAYER, at(-3, 64.5, 0))).isFalse();
        assertThat(collision.isSupported(BodySize.PLAYER, at(5.5, 69.5, 0.5))).isTrue();
        assertThat(collision.isSupported(BodySize.PLAYER, at(8.5, 70.5, 0.5))).isTrue();
        assertThat(collision.isSupported(BodySize.PLAYER, at(0.71, 70, 0.5))).isFalse();
    }

    @Test
    void aClientMayGrazeAWallAndLeaveOneButNotCreepThroughIt() {
        terrainFixture.fill(box(1, 64, -5, 1, 70, 5), STONE);
        var grazing = at(0.7, 64, 0).plus(3, -2, 0);

        assertThat(collision.canSweep(BodySize.PLAYER, at(0, 64, -3), grazing)).isTrue();
        assertThat(collision.canSweep(BodySize.PLAYER, grazing, at(3, 64, 0))).isFalse();
        assertThat(collision.canSweep(BodySize.PLAYER, at(1.5, 64, 0.5), at(-1, 64, 0.5)))
                .isTrue();
        assertThat(collision.canSweep(BodySize.PLAYER, at(0, 99, 0), at(4_000_000, 99, 0)))
                .isFalse();
    }

    @Test
    void aSweepIsClearJustWhenEveryUnitOfTheWayIs() {
        var random = new Random(5);
        for (int block = 0; block < 40; block++) {
            terrainFixture.set(random.nextInt(-6, 6), random.nextInt(64, 70), random.nextInt(-6, 6), STONE);
        }
        for (int sweep = 0; sweep < 1000; sweep++) {
            var size = new BodySize(32 * random.nextInt(1, 9), 64 * random.nextInt(1, 8));
            var from = at(random.nextInt(-24, 24) / 4.0, random.nextInt(256, 280) / 4.0, random.nextInt(-24, 24) / 4.0);
            // With these slopes, every moment at which the body meets or leaves a cell is many samples from the next.
            var to = from.plus(256 * random.nextInt(-3, 4), 256 * random.nextInt(-1, 2), 256 * random.nextInt(-3, 4));
            if (collision.fits(size, from)) {
                boolean clear = IntStream.rangeClosed(0, 256)
                        .allMatch(step -> collision.fits(size, Route.lerp(from, to, step / 256.0)));
                assertThat(collision.isClear(size, from, to))
                        .as("%s %s %s", size, from, to)
                        .isEqualTo(clear);
            }
        }
    }

    @Test
    void theNearestPlaceToStandIsSoughtAtEveryHeight() {
        terrainFixture.fill(box(-1, 64, -1, 1, 90, 1), STONE).set(8, 20, 8, Block.AIR);

        assertThat(collision.nearestPlace(WALKER, new Cell(5, 64, 5), 0)).isEqualTo(at(5.5, 64, 5.5));
        assertThat(collision.nearestPlace(WALKER, new Cell(1, 64, 0), 4)).isEqualTo(at(2.5, 64, 0.5));
        assertThat(collision.nearestPlace(WALKER, new Cell(0, 64, 0), 1)).isEqualTo(at(0.5, 91, 0.5));
        assertThat(collision.nearestPlace(WALKER, new Cell(7, 0, 7), 2)).isEqualTo(at(8.5, 20, 8.5));
        assertThat(collision.nearestPlace(WALKER, new Cell(99, 64, 0), 4)).isNull();
    }

    @Test
    void aBodyLandsOnTheHighestBlockUnderAnyOfItOrAtTheBottom() {
        terrainFixture.set(0, 70, 0, STONE).fill(box(5, 0, 5, 5, 63, 5), Block.AIR);

        assertThat(collision.fallDestination(CUBE, at(1.25, 4_000_000, 0.5))).isEqualTo(at(1.25, 71, 0.5));
        assertThat(collision.fallDestination(CUBE, at(0.5, 68.5, 0.5))).isEqualTo(at(0.5, 64, 0.5));
        assertThat(collision.fallDestination(CUBE, at(5.5, 64, 5.5))).isEqualTo(Position.floorOf(5, -64, 5));
    }
}
