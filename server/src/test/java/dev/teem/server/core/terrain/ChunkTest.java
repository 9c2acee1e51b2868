package dev.teem.server.core.terrain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.teem.content.Block;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChunkTest {
    @Test
    void holdsWhatAPlainArrayHoldsAtEveryPaletteSize() {
        var random = new Random(1);
        for (int kinds : new int[] {1, 2, 3, 4, 5, 16, 17, 256, 257, 4096}) {
            var cells = new Block[Chunk.CELLS];
            Arrays.setAll(cells, cell -> kind(kinds == Chunk.CELLS ? cell : random.nextInt(kinds)));

            var chunk = Chunk.of(cells);

            assertThat(chunk.cells()).isEqualTo(cells);
            assertThat(chunk.palette()).hasSize(kinds);
            assertThat(chunk.isUniform()).isEqualTo(kinds == 1);
            assertThat(chunk).isEqualTo(Chunk.of(chunk.cells()));
            for (int cell = 0; cell < Chunk.CELLS; cell += 3) {
                assertThat(chunk.at(cell % 16, cell / 256, cell / 16 % 16)).isEqualTo(cells[cell]);
                for (var flag : BlockFlag.values()) {
                    assertThat(chunk.is(flag, cell % 16, cell / 256, cell / 16 % 16))
                            .isEqualTo(flag.isSetOn(cells[cell]));
                }
            }
        }
    }

    @Test
    void allAirIsTheOneSharedChunk() {
        assertThat(Chunk.of(Chunk.AIR.cells())).isSameAs(Chunk.AIR);
    }

    @Test
    void theWrongNumberOfCellsIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Chunk.of(new Block[5]))
                .withMessageContaining("4096");
    }

    private static Block kind(int n) {
        return new Block("b" + n, n % 2 == 0, n % 3 == 0, n % 5 == 1, n % 7 == 2, 0, n);
    }
}
