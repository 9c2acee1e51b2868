package dev.teem.server.core.geometry.path;

import static dev.teem.server.core.terrain.TerrainFixture.box;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Box;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EditTreeTest {
    @Test
    void aSmallBoxIsTestedAgainstFewOfManyEdits() {
        var edits = IntStream.range(0, 4096)
                .mapToObj(i -> box(i % 64 * 2, 64, i / 64 * 2, i % 64 * 2, 64, i / 64 * 2))
                .toList();
        var tree = new EditTree(edits);

        for (int x = -2; x < 130; x++) {
            var body = box(x, 64, 40, x, 65, 40);
            var tested = new ArrayList<Box>();

            assertThat(tree.anyMatch(edit -> tested.add(edit) && body.intersects(edit)))
                    .isEqualTo(edits.stream().anyMatch(body::intersects));
            assertThat(tested).hasSizeLessThan(40);
        }
    }
}
