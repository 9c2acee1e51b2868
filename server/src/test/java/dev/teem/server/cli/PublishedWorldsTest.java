package dev.teem.server.cli;

import static dev.teem.server.runtime.ContentSource.READER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.BundledWorlds;
import dev.teem.content.Content;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the bundled worlds and the examples of the content reference, which both need the server's goals. */
class PublishedWorldsTest {
    private static final Path WORLDS = Manual.ROOT.resolve("content/src/main/resources/dev/teem/content/worlds");
    private static final Path MODEL = Path.of("src/test/resources/dev/teem/server/save/misread-vox/animated.vox");

    @Test
    void everyBundledWorldReadsWhole() throws Exception {
        for (String name : BundledWorlds.NAMES) {
            assertThat(READER.readBundled(name)).isEqualTo(READER.read(WORLDS.resolve(name)));
        }
    }

    @Test
    void theExamplesOfTheReferenceMakeOneWorld(@TempDir Path folder) throws Exception {
        var examples = Manual.blocksOf("docs/content.md", "yaml");
        for (int i = 0; i < examples.size(); i++) {
            Files.writeString(
                    folder.resolve("example-" + i + ".yaml"), examples.get(i).text());
        }
        Files.copy(MODEL, folder.resolve("keep.vox"));
        ImageIO.write(
                new BufferedImage(2, 2, BufferedImage.TYPE_BYTE_GRAY),
                "png",
                folder.resolve("island.png").toFile());

        Content content = READER.read(folder);

        assertThat(content.world().name()).isEqualTo("Glade");
        assertThat(content.universe()).isNotNull();
    }
}
