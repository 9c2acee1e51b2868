package dev.teem.server.core.terrain;

import static dev.teem.server.core.terrain.TerrainFixture.GLASS;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition.Air;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.server.core.base.Position;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RaysTest {
    private final TerrainFixture terrainFixture = TerrainFixture.flat().load(box(-32, 0, -32, 31, 0, 31));

    @Test
    void floorsAndCeilingsHideNothingThatOnlyTouchesThem() {
        terrainFixture.fill(box(-9, 66, -9, 9, 66, 9), STONE);

        assertThat(isClear(terrainFixture, at(0.5, 65.5, 0.5), at(8, 64, 3))).isTrue();
        assertThat(isClear(terrainFixture, at(0.5, 65.5, 0.5), at(8, 66, 3))).isTrue();
        assertThat(isClear(terrainFixture, at(0.5, 64, 0.5), at(8, 64, 3))).isTrue();
        assertThat(isClear(terrainFixture, at(0.5, 66, 0.5), at(8, 66, 3))).isTrue();
        assertThat(isClear(terrainFixture, at(0.5, 65.5, 0.5), at(8, 64, 3).plus(0, -1, 0)))
                .isFalse();
    }

    @Test
    void noLineSlipsBetweenAWallAndTheFloorOrBetweenTwoBlocksOfAWall() {
        terrainFixture.fill(box(4, 64, -3, 4, 66, 3), STONE);

        assertThat(isClear(terrainFixture, at(0, 64, 0.5), at(8, 64, 0.5))).isFalse();
        assertThat(isClear(terrainFixture, at(0, 65, 0), at(8, 65, 0))).isFalse();
    }

    @Test
    void wallsThatMeetAtACornerStopFireButNotSight() {
        var rays = new Rays(terrainFixture.terrain);
        // The second corner is on the edge of a column, which a ray reaches by skipping empty space.
        for (int corner : new int[] {5, 16}) {
            var eye = at(corner - 2.5, 65.5, corner - 2.5);
            terrainFixture.fill(box(corner, 64, corner - 1, corner, 66, corner - 1), STONE);
            assertThat(rays.hasLineOfFire(eye, at(corner + 0.5, 65.5, corner + 0.5)))
                    .as("past one wall")
                    .isTrue();

            terrainFixture.fill(box(corner - 1, 64, corner, corner - 1, 66, corner), STONE);
            for (double y = 64; y <= 66; y += 0.125) {
                var target = at(corner + 0.5, y, corner + 0.5);
                assertThat(rays.hasLineOfFire(eye, target)).as("to %s", target).isFalse();
                assertThat(rays.hasLineOfFire(target, eye))
                        .as("from %s", target)
                        .isFalse();
                assertThat(rays.hasLineOfSight(eye, target)).isTrue();
            }
            assertThat(rays.hasLineOfFire(at(corner - 0.5, 65, corner - 0.5), at(corner + 0.5, 65, corner + 0.5)))
                    .isFalse();
            assertThat(rays.hasLineOfFire(at(corner - 0.5, 65.5, corner - 0.5), at(corner + 0.5, 64.5, corner + 0.5)))
                    .isFalse();
            assertThat(rays.hasLineOfFire(at(corner - 0.5, 67, corner - 0.5), at(corner + 0.5, 67, corner + 0.5)))
                    .as("along the top")
                    .isTrue();
        }
    }

    @Test
    void glassStopsBlowsButNotSight() {
        terrainFixture.set(4, 64, 0, GLASS);
        var rays = new Rays(terrainFixture.terrain);

        assertThat(rays.isClear(at(0, 64.5, 0.5), at(8, 64.5, 0.5), BlockFlag.OPAQUE))
                .isTrue();
        assertThat(rays.isClear(at(0, 64.5, 0.5), at(8, 64.5, 0.5), BlockFlag.SOLID))
                .isFalse();
    }

    @Test
    void aClearLineAsksForTheMissingColumnsNearItsEndsSoThatTheWallCountsNextTime() {
        var walled = TerrainFixture.flat(new Fill(STONE, box(9_900, 64, 0, 9_900, 70, 0)));
        assertThat(isClear(walled, at(0.5, 65.5, 0.5), at(10_000.5, 65.5, 0.5))).isTrue();
        assertThat(walled.loads)
                .hasSize(17 + 17)
                .allMatch(load -> load.columnX() <= 256 / 16 || load.columnX() >= (10_000 - 256) / 16);

        walled.answerLoads();

        assertThat(isClear(walled, at(0.5, 65.5, 0.5), at(10_000.5, 65.5, 0.5))).isFalse();
    }

    @Test
    void aBlockedLineAsksForNothing() {
        terrainFixture.set(4, 64, 0, STONE);

        assertThat(isClear(terrainFixture, at(-99, 64.5, 0.5), at(99, 64.5, 0.5)))
                .isFalse();
        assertThat(terrainFixture.loads).isEmpty();
    }

    @Test
    void aLineAcrossTheWholeWorldMeetsOneBlockExactly() {
        var from = at(-4_000_000, 70.5, -4_000_000);
        var to = at(4_000_000, 70.5, 4_000_000);
        terrainFixture.set(1_234_568, 70, 1_234_567, STONE).set(1_234_567, 70, 1_234_568, STONE);
        assertThat(isClear(terrainFixture, from, to)).isTrue();
        assertThat(isClear(terrainFixture, from, to.plus(1, 0, 0))).isFalse();

        var low = new Position(-1_000_000_000, Integer.MIN_VALUE, 0);
        var high = new Position(1_000_000_000, Integer.MAX_VALUE, 256);
        assertThat(isClear(terrainFixture, low, high)).isFalse();
    }

    @Test
    void agreesWithExactFractionsWhereverTheWorldIsMoved() {
        for (int shift : new int[] {0, -64, -3_999_936}) {
            var random = new Random(4);
            var world = new TerrainFixture(new Air("plain"));
            var blocks = new HashSet<Cell>();
            for (int lump = 0; lump < 40; lump++) {
                var min =
                        new Cell(random.nextInt(-20, 20) + shift, random.nextInt(36), random.nextInt(-20, 20) + shift);
                for (int cell = 0; cell < 27; cell++) {
                    blocks.add(min.plus(cell % 3, cell / 3 % 3, cell / 9));
                }
                world.fill(box(min.x(), min.y(), min.z(), min.x() + 2, min.y() + 2, min.z() + 2), STONE);
            }
            int blocked = 0;
            for (int ray = 0; ray < 6000; ray++) {
                int grain = ray % 3 == 0 ? 1 : ray % 3 * 128;
                var from = randomPoint(random, grain, shift);
                var any = randomPoint(random, grain, shift);
                var to = new Position(ray % 5 == 0 ? from.x() : any.x(), ray % 4 == 0 ? from.y() : any.y(), any.z());
                boolean clear = isClearSlowly(blocks, from, to);
                blocked += clear ? 0 : 1;
                assertThat(isClear(world, from, to)).as("%s to %s", from, to).isEqualTo(clear);
            }
            assertThat(blocked).isBetween(300, 5700);
        }
    }

    /** Cuts the line at every face, over one common denominator, and looks at the middle of each piece. */
    private static boolean isClearSlowly(Set<Cell> blocks, Position from, Position to) {
        long[] start = {from.x(), from.y(), from.z()};
        long[] delta = {to.x() - start[0], to.y() - start[1], to.z() - start[2]};
        long whole = 2;
        for (long span : delta) {
            whole *= Math.max(1, Math.abs(span));
        }
        var cuts = new TreeSet<>(Set.of(0L, whole));
        for (int axis = 0; axis < 3; axis++) {
            long low = Math.min(start[axis], start[axis] + delta[axis]);
            for (long face = (low | 255) + 1; face < low + Math.abs(delta[axis]); face += 256) {
                cuts.add(whole / delta[axis] * (face - start[axis]));
            }
        }
        for (long cut : cuts.headSet(from.equals(to) ? 0 : whole)) {
            long middle = (cut + cuts.higher(cut)) / 2;
            boolean enclosed = true;
            for (int side = 0; side < 8; side++) {
                var cell = new int[3];
                for (int axis = 0; axis < 3; axis++) {
                    long scaled = (start[axis] & 255) * whole + delta[axis] * middle - (side >> axis & 1);
                    cell[axis] = (int) ((start[axis] >> 8) + Math.floorDiv(scaled, 256 * whole));
                }
                enclosed &= blocks.contains(new Cell(cell[0], cell[1], cell[2]));
            }
            if (enclosed) {
                return false;
            }
        }
        return true;
    }

    private static Position randomPoint(Random random, int grain, int shift) {
        return new Position(
                random.nextInt(-6000, 6000) / grain * grain + shift * 256,
                random.nextInt(-1000, 11_000) / grain * grain,
                random.nextInt(-6000, 6000) / grain * grain + shift * 256);
    }

    private static boolean isClear(TerrainFixture terrainFixture, Position from, Position to) {
        return new Rays(terrainFixture.terrain).isClear(from, to, BlockFlag.OPAQUE);
    }

    private static Position at(double x, double y, double z) {
        return new Position(Position.units(x), Position.units(y), Position.units(z));
    }
}
