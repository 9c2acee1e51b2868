package dev.teem.server.core.terrain;

import static dev.teem.server.core.terrain.TerrainFixture.GLASS;
import static dev.teem.server.core.terrain.TerrainFixture.GRASS;
import static dev.teem.server.core.terrain.TerrainFixture.STONE;
import static dev.teem.server.core.terrain.TerrainFixture.WATER;
import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.content.Heightmap;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Flat;
import dev.teem.content.TerrainDefinition.HeightmapBase;
import dev.teem.content.TerrainDefinition.Hills;
import dev.teem.content.TerrainDefinition.Model;
import dev.teem.content.TerrainDefinition.Water;
import dev.teem.content.Voxels;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    private static final Hills HILLS = new Hills(64, 20, 96, GRASS, STONE, new Water(WATER, 56), "plain");

    @Test
    void flatGroundIsOneColumnEverywhere() {
        var generator = generator(new Flat(70, GRASS, "plain"));

        assertThat(generator.generate(-9, 4)).isSameAs(generator.generate(0, 0));
        assertThat(generator.generate(0, 0).at(3, 69, 3)).isEqualTo(GRASS);
        assertThat(generator.generate(0, 0).at(3, 70, 3)).isEqualTo(Block.AIR);
    }

    @Test
    void hillsNeverChangeBecauseSavedWorldsHoldOnlyTheirEdits() {
        assertThat(List.of(digest(1, 0), digest(2, 0), digest(1, -3_999_000)))
                .containsExactly(-2929610877755700833L, 2794978129170717334L, 4968647738518465798L);
    }

    @Test
    void hillsUseTheirAmplitudeAndCanBeWalked() {
        var noise = new HillNoise(HILLS, 5);
        var heights = new IntSummaryStatistics();
        int cliffs = 0;
        for (int x = -400; x < 400; x += 2) {
            for (int z = -400; z < 400; z += 2) {
                heights.accept(noise.heightAt(x, z));
                cliffs += Math.abs(noise.heightAt(x, z) - noise.heightAt(x + 1, z)) > 1 ? 1 : 0;
            }
        }

        assertThat(heights.getMin()).isBetween(44, 46);
        assertThat(heights.getMax()).isBetween(82, 84);
        assertThat(cliffs).isLessThan((int) heights.getCount() / 50);
    }

    @Test
    void hillsAreRockUnderGroundUnderWater() {
        var generator = generator(HILLS);
        var noise = new HillNoise(HILLS, 1);
        int lakes = 0;
        for (int x = -300; x < 300; x += 7) {
            int z = 3 * x;
            var column = generator.generate(x >> 4, z >> 4);
            int height = noise.heightAt(x, z);
            lakes += height < 56 ? 1 : 0;
            for (int y = 0; y < 256; y++) {
                var above = y < 56 ? WATER : Block.AIR;
                assertThat(column.at(x, y, z)).isEqualTo(y < height - 1 ? STONE : y < height ? GRASS : above);
            }
        }
        assertThat(lakes).isPositive();
    }

    @Test
    void aHeightmapLiesWhereItIsPut() {
        var heights = new Heightmap(2, 1, 10, new byte[] {16, (byte) 200});
        var generator = generator(new HeightmapBase(-1, -17, heights, GRASS, STONE, null, "plain"));

        assertThat(generator.generate(-1, -2).at(-1, 15, -17)).isEqualTo(GRASS);
        assertThat(generator.generate(0, -2).top()).isEqualTo(200);
        assertThat(generator.surfaceAt(5, 5)).isEqualTo(new Generator.Surface(GRASS, 10));
    }

    @Test
    void modelsLieOverFillsInOrderAndTheMapAgrees() {
        var voxels = new Voxels.Builder(2, 2, 1);
        voxels.set(1, 1, 0, 1);
        var fills =
                List.of(new Fill(STONE, box(-20, 0, -3, 20, 99, 20)), new Fill(Block.AIR, box(2, 30, 0, 4, 255, 0)));
        var model = new Model(new Cell(-1, 98, 0), voxels.build(), List.of(GLASS));
        var generator = new Generator(new TerrainDefinition(HILLS, fills, List.of(model), List.of()), 1);

        assertThat(generator.surfaceAt(0, 0)).isEqualTo(new Generator.Surface(GLASS, 100));
        assertThat(generator.surfaceAt(-1, 0)).isEqualTo(new Generator.Surface(STONE, 100));
        assertThat(generator.surfaceAt(3, 0)).isEqualTo(new Generator.Surface(STONE, 30));
        for (int x = -30; x < 30; x++) {
            var surface = generator.surfaceAt(x, 0);
            var column = generator.generate(x >> 4, 0);
            assertThat(column.at(x, surface.height() - 1, 0)).isEqualTo(surface.block());
            assertThat(column.highest(BlockFlag.SOLID, x, 255, 0, surface.height()))
                    .isEqualTo(-1);
        }
    }

    private static Generator generator(TerrainDefinition.Base base) {
        return new Generator(new TerrainDefinition(base, List.of(), List.of(), List.of()), 1);
    }

    private static long digest(long seed, int origin) {
        var noise = new HillNoise(HILLS, seed);
        long digest = 0;
        for (int at = 0; at < 10_000; at++) {
            digest = 31 * digest + noise.heightAt(origin + at % 100 * 5 - 250, origin + at / 100 * 5 - 250);
        }
        return digest;
    }
}
