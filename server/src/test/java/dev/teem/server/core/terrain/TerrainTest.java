package dev.teem.server.core.terrain;

import static dev.teem.server.core.terrain.TerrainFixture.GLASS;
import static dev.teem.server.core.terrain.TerrainFixture.GRASS;
import static dev.teem.server.core.terrain.TerrainFixture.LADDER;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.WATER;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Host;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Regions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TerrainTest {
    private static final Box HOME = box(0, 0, 0, 15, 255, 15);

    private final TerrainFixture terrainFixture = TerrainFixture.flat();
    private final Terrain terrain = terrainFixture.terrain;

    @Test
    void aMissingColumnIsAskedForOnceAndReadsAsAirUntilItComes() {
        assertThat(terrain.requestLoad(HOME)).isFalse();
        assertThat(terrain.requestLoad(3, 3)).isFalse();
        assertThat(terrainFixture.loads).hasSize(1);
        assertThat(terrain.blockAt(3, 10, 3)).isEqualTo(Block.AIR);

        terrainFixture.answerLoads();

        assertThat(terrain.requestLoad(HOME)).isTrue();
        assertThat(terrain.blockAt(3, 10, 3)).isEqualTo(GRASS);
        assertThat(terrain.takeArrivals()).containsExactly(new ColumnArrival(0, 0));
        assertThat(terrain.takeArrivals()).isEmpty();
    }

    @Test
    void anAnswerToAnEarlierTerrainOrForAColumnSincePutIsIgnored() {
        terrain.requestLoad(HOME);
        var successor = terrainFixture.anotherTerrain();
        successor.requestLoad(HOME);
        successor.onColumnLoaded(0, 0, terrainFixture.loads.get(0).loadId(), Column.AIR, 0);
        terrain.put(0, 0, Column.AIR);
        terrainFixture.answerLoads();

        assertThat(successor.isResident(HOME)).isFalse();
        assertThat(terrain.column(0, 0)).isSameAs(Column.AIR);
    }

    @Test
    void aColumnGoesTenSecondsAfterItsLastUseUnlessWatched() {
        terrainFixture.load(HOME).idle(100, false);
        terrain.requestLoad(HOME);
        terrainFixture.idle(199, false);
        assertThat(terrain.columnCount()).isEqualTo(1);
        terrainFixture.idle(1, false);
        assertThat(terrain.isEmpty()).isTrue();

        terrainFixture.load(HOME).idle(1000, true);
        assertThat(terrain.isResident(HOME)).isTrue();
        terrainFixture.idle(100, false);
        assertThat(terrain.columnCount()).isZero();
    }

    @Test
    void editedChunksAreSavedEvenWhenTheirColumnLeavesFirst() {
        terrain.requestLoad(HOME);
        terrain.onColumnLoaded(
                0,
                0,
                terrainFixture.loads.remove(0).loadId(),
                terrain.generator().generate(0, 0),
                0b1);
        terrainFixture.set(1, 64, 1, STONE);
        var edited = terrain.column(0, 0);
        terrainFixture.idle(200, false);

        assertThat(terrainFixture.dirtyTracker.isCheckpointRequested()).isTrue();
        assertThat(terrainFixture.dirtyTracker.takeCheckpoint())
                .containsExactly(new DirtyTracker.Write(new SavedColumn("plot", 0, 0, 0b10001, edited), false));
    }

    @Test
    void eachChangedChunkIsReportedOnceATick() {
        terrainFixture.set(1, 64, 1, STONE).set(2, 64, 1, STONE);
        terrainFixture.set(1, 99, 1, STONE).set(1, 99, 1, Block.AIR);
        terrainFixture.set(1, 5, 1, GRASS);

        assertThat(terrain.takeChunkEdits())
                .containsExactly(
                        new ChunkEdit(0, 4, 0, Chunk.AIR, terrain.column(0, 0).chunk(4)));
        assertThat(terrain.takeEditedBoxes()).hasSize(4);
        assertThat(terrain.takeChunkEdits()).isEmpty();
        assertThat(terrain.isFilledWith(box(1, 64, 1, 2, 64, 1), STONE)).isTrue();
        assertThat(terrain.isFilledWith(box(1, 64, 1, 3, 64, 1), STONE)).isFalse();
    }

    @Test
    void aHostIsAskedOnceAndOnlyItsFirstSupplyGetsTheFills() {
        var hosted = new TerrainFixture(new Host("plain"), new Fill(STONE, box(-1, 5, 0, -1, 5, 0)));
        var cells = box(-1, 0, 0, -1, 0, 0);
        assertThat(hosted.terrain.awaitsLoad(cells)).isTrue();
        hosted.load(cells).load(cells);
        assertThat(hosted.events).containsExactly(new ColumnWanted(new Cell(-16, 0, 0)));
        assertThat(hosted.terrain.columnsAwaitingHost()).containsExactly(new Cell(-16, 0, 0));
        assertThat(hosted.terrain.awaitsLoad(cells)).isFalse();

        hosted.terrain.put(-1, 0, Column.AIR);
        assertThat(hosted.terrain.isAwaitingHost(-1, 0)).isFalse();
        assertThat(hosted.terrain.columnsAwaitingHost()).isEmpty();
        assertThat(hosted.terrain.blockAt(-1, 5, 0)).isEqualTo(STONE);

        hosted.terrain.put(-1, 0, Column.AIR);
        assertThat(hosted.dirtyTracker.takeCheckpoint())
                .containsExactly(new DirtyTracker.Write(new SavedColumn("plot", -1, 0, 0xFFFF, Column.AIR), false));
    }

    @Test
    void aWantedColumnThatNobodyNeedsIsForgotten() {
        var hosted = new TerrainFixture(new Host("plain")).load(HOME);
        hosted.idle(200, false);

        assertThat(hosted.terrain.columnsAwaitingHost()).isEmpty();
        assertThat(hosted.terrain.isEmpty()).isTrue();
    }

    @Test
    void coordinatesBelowZeroRoundDown() {
        int[][] cellColumnRegion = {{-1, -1, -1}, {-16, -1, -1}, {-17, -2, -1}, {-64, -4, -1}, {-65, -5, -2}};
        for (var row : cellColumnRegion) {
            var world = TerrainFixture.flat().set(row[0], 70, row[0], STONE);
            assertThat(world.terrain.blockAt(Cell.containing(row[0] + 0.5, 70, row[0] + 0.5)))
                    .isEqualTo(STONE);
            assertThat(world.terrain.takeChunkEdits())
                    .extracting(edit -> List.of(edit.chunkX(), edit.chunkZ()))
                    .containsExactly(List.of(row[1], row[1]));
            assertThat(world.dirtyTracker.takeCheckpoint())
                    .extracting(write -> ((SavedColumn) write.record()).columnZ())
                    .containsExactly(row[1]);

            var asked = new ArrayList<Long>();
            world.idle(199, false);
            world.clock.advance();
            world.terrain.evictIdle(asked::add);
            assertThat(asked).containsExactly(Regions.key(row[2], 0, row[2]));
        }
    }

    @Test
    void readsAgreeWithAPlainMapOfCells() {
        var random = new Random(3);
        var blocks = List.of(STONE, GLASS, WATER, LADDER, Block.AIR, Block.AIR);
        var model = new HashMap<Cell, Block>();
        terrainFixture.fill(box(-32, 0, -32, 31, 255, 31), Block.AIR);
        for (int edit = 0; edit < 60; edit++) {
            var cells = randomBox(random, edit < 5 ? 30 : 9);
            var block = blocks.get(random.nextInt(blocks.size()));
            terrainFixture.fill(cells, block);
            cellsOf(cells).forEach(cell -> model.put(cell, block));
        }
        for (int probe = 0; probe < 1000; probe++) {
            var cells = randomBox(random, 5);
            var flag = List.of(BlockFlag.values()).get(probe % 4);
            var cell = cells.max();
            var under = cellsOf(box(cell.x(), cells.min().y(), cell.z(), cell.x(), cell.y(), cell.z()));
            int floor = under.stream()
                    .filter(at -> !model.getOrDefault(at, Block.AIR).solid()
                            && model.getOrDefault(at.plus(0, -1, 0), Block.AIR).solid())
                    .mapToInt(Cell::y)
                    .max()
                    .orElse(-1);
            boolean open = cellsOf(box(cell.x(), cell.y() + 1, cell.z(), cell.x(), 255, cell.z())).stream()
                    .noneMatch(at -> model.getOrDefault(at, Block.AIR).opaque());

            assertThat(terrain.blockAt(cell)).isEqualTo(model.getOrDefault(cell, Block.AIR));
            assertThat(terrain.any(flag, cells))
                    .isEqualTo(cellsOf(cells).stream().anyMatch(at -> flag.isSetOn(model.getOrDefault(at, Block.AIR))));
            assertThat(terrain.floorAtOrBelow(
                            cell.x(), cell.y(), cell.z(), cells.min().y()))
                    .isEqualTo(floor);
            assertThat(terrain.isUnderSky(cell)).isEqualTo(open);
        }
    }

    private static Box randomBox(Random random, int side) {
        var min = new Cell(random.nextInt(-24, 2), random.nextInt(30), random.nextInt(-24, 2));
        return new Box(min, min.plus(random.nextInt(side), random.nextInt(side), random.nextInt(side)));
    }

    private static List<Cell> cellsOf(Box box) {
        var cells = new ArrayList<Cell>();
        for (int at = 0; at < box.volume(); at++) {
            cells.add(box.min().plus(at % box.sizeX(), at / box.sizeX() / box.sizeZ(), at / box.sizeX() % box.sizeZ()));
        }
        return cells;
    }
}
