package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.section.WorldFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What is handed to users must agree with the reader: the bundled worlds, the schema and the reference. */
class PublishedContentTest {
    private static final Path RESOURCES = Path.of("src/main/resources/dev/teem/content");
    private static final Path REFERENCE = Path.of("../docs/content.md");

    @Test
    void everyBundledWorldReadsWhole() throws Exception {
        assertThat(RESOURCES.resolve("worlds").toFile().list())
                .containsExactlyInAnyOrderElementsOf(BundledWorlds.NAMES);
        for (String name : BundledWorlds.NAMES) {
            assertThat(Worlds.READER.readBundled(name))
                    .isEqualTo(Worlds.READER.read(RESOURCES.resolve("worlds/" + name)));
        }
        assertThatThrownBy(() -> Worlds.READER.readBundled("vally")).hasMessageContaining("did you mean 'valley'?");
    }

    @Test
    void theSchemaIsTheReadersOwn() throws Exception {
        Path current = Files.writeString(Path.of("target", StarterWorld.SCHEMA_FILE), WorldFormat.schema());

        assertThat(RESOURCES.resolve(StarterWorld.SCHEMA_FILE))
                .as("after a change to the format, copy content/%s over it", current)
                .hasSameTextualContentAs(current);
    }

    @Test
    void theExamplesOfTheReferenceMakeOneWorld() throws Exception {
        var files = new HashMap<String, byte[]>();
        Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(REFERENCE))
                .results()
                .forEach(example -> files.put(
                        "example-" + files.size() + ".yaml", example.group(1).getBytes(UTF_8)));
        files.put("keep.vox", new VoxWriter().model(1, 1, 1, 0, 0, 0, 79).bytes());
        files.put("island.png", HeightmapTest.gray(2, 2));

        Content content = Worlds.READER.read(files);

        assertThat(content.world().name()).isEqualTo("Glade");
        assertThat(content.universe()).isNotNull();
    }

    @Test
    void theReferenceNamesEveryKey() throws Exception {
        String reference = Files.readString(REFERENCE);
        List<String> keys = Pattern.compile("\"(\\w+)\": \\{\\s+\"description\"")
                .matcher(WorldFormat.schema())
                .results()
                .map(key -> key.group(1))
                .distinct()
                .toList();

        assertThat(keys)
                .hasSizeGreaterThan(100)
                .allMatch(key -> Pattern.compile("`" + key + "[`:]|## (\\w+ and )?" + key)
                        .matcher(reference)
                        .find());
    }
}
