package dev.teem.server.core.terrain;

import static dev.teem.server.core.terrain.TerrainFixture.EMBER;
import static dev.teem.server.core.terrain.TerrainFixture.GLASS;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.TORCH;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LightTest {
    private final TerrainFixture terrainFixture = TerrainFixture.flat().load(box(-32, 0, -32, 31, 0, 31));
    private final Light light = new Light(terrainFixture.terrain, terrainFixture.clock);

    @Test
    void theSkyGivesFifteenByDayAndFourByNightThroughGlassButNotStone() {
        terrainFixture.set(0, 200, 0, GLASS).set(1, 200, 0, STONE);
        assertThat(light.at(new Cell(0, 64, 0))).isEqualTo(15);
        assertThat(light.at(new Cell(1, 64, 0))).isZero();

        terrainFixture.idle(1000, true);

        assertThat(light.at(new Cell(0, 64, 0))).isEqualTo(4);
    }

    @Test
    void aTorchShinesRoundAWall() {
        terrainFixture.idle(1000, true);
        terrainFixture.set(0, 64, 0, TORCH);
        assertThat(light.at(new Cell(2, 64, 0))).isEqualTo(12);

        terrainFixture.fill(box(1, 64, -1, 1, 70, 1), STONE);

        assertThat(light.at(new Cell(2, 64, 0))).isEqualTo(8);
    }

    @Test
    void agreesWithLightSpreadFromEveryLamp() {
        var random = new Random(2);
        terrainFixture.fill(box(-10, 28, -10, 10, 35, 10), Block.AIR);
        for (int pillar = 0; pillar < 200; pillar++) {
            var foot = randomCell(random);
            terrainFixture.fill(box(foot.x(), 28, foot.z(), foot.x(), foot.y(), foot.z()), STONE);
        }
        var lamps = random.ints(6).mapToObj(unused -> randomCell(random)).toList();
        lamps.forEach(at -> terrainFixture.set(at.x(), at.y(), at.z(), random.nextBoolean() ? TORCH : EMBER));
        var spread = new HashMap<Cell, Integer>();
        lamps.forEach(at -> spread(at, terrainFixture.terrain.blockAt(at).light(), spread));

        for (int probe = 0; probe < 1500; probe++) {
            var cell = randomCell(random);
            assertThat(light.at(cell)).as("%s", cell).isEqualTo(spread.getOrDefault(cell, 0));
        }
    }

    private void spread(Cell cell, int level, Map<Cell, Integer> levels) {
        if (level <= levels.getOrDefault(cell, 0)) {
            return;
        }
        levels.put(cell, level);
        for (int side = 0; side < 6; side++) {
            int sign = side < 3 ? 1 : -1;
            var next = cell.plus(side % 3 == 0 ? sign : 0, side % 3 == 1 ? sign : 0, side % 3 == 2 ? sign : 0);
            if (!terrainFixture.terrain.blockAt(next).opaque()) {
                spread(next, level - 1, levels);
            }
        }
    }

    private static Cell randomCell(Random random) {
        return new Cell(random.nextInt(-10, 11), random.nextInt(28, 36), random.nextInt(-10, 11));
    }
}
