package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.format.ErrorCollector;
import dev.teem.content.format.YamlFile;
import dev.teem.content.format.YamlNode;
import dev.teem.content.section.WorldFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What is handed to users must agree with the reader: the bundled worlds, the schema and the reference. */
class PublishedContentTest {
    private static final Path RESOURCES = Path.of("src/main/resources/dev/teem/content");
    private static final Path REFERENCE = Path.of("../docs/content.md");

    @Test
    void everyBundledWorldIsListed() {
        assertThat(RESOURCES.resolve("worlds").toFile().list())
                .containsExactlyInAnyOrderElementsOf(BundledWorlds.NAMES);
        assertThatThrownBy(() -> ContentFixtures.READER.readBundled("vally"))
                .hasMessageContaining("did you mean 'valley'?");
    }

    /** A new key need not be listed until it is released. */
    @Test
    void everyReleasedKeyIsStillReadAndKeepsItsDefault() throws Exception {
        assertThat(keysOfTheSchema()).containsAll(Files.readAllLines(Path.of("src/test/resources/released-keys.txt")));
    }

    /** Each key by its path, and once more with its default if that is one value. */
    private static Set<String> keysOfTheSchema() {
        // The parameters of goals belong to the server, whose own tests look for them in the reference.
        var goals = new GoalCatalog(List.of(GoalType.of("idle", "Stands.")), Map.of());
        var errors = new ErrorCollector();
        var schema = YamlFile.parse("schema", WorldFormat.jsonSchema(goals).getBytes(UTF_8), errors);
        assertThat(errors.sorted()).isEmpty();
        var keys = new TreeSet<String>();
        collect("", schema.get(0), keys);
        return keys;
    }

    private static void collect(String path, YamlNode schema, Set<String> keys) {
        if (schema instanceof YamlNode.Sequence choices) {
            choices.items().forEach(choice -> collect(path, choice, keys));
        } else if (schema instanceof YamlNode.Mapping mapping) {
            mapping.entries().forEach((word, entry) -> {
                if (word.equals("properties") || word.equals("definitions")) {
                    ((YamlNode.Mapping) entry.value()).entries().forEach((key, inner) -> {
                        keys.add(path + "/" + key);
                        collect(path + "/" + key, inner.value(), keys);
                    });
                } else if (!word.equals("default")) {
                    collect(path, entry.value(), keys);
                } else if (entry.value() instanceof YamlNode.Scalar value) {
                    keys.add(path + " = " + value.text());
                }
            });
        }
    }

    @Test
    void theReferenceNamesEveryKey() throws Exception {
        String reference = Files.readString(REFERENCE);
        List<String> keys = keysOfTheSchema().stream()
                .filter(path -> !path.contains(" = "))
                .map(path -> path.substring(path.lastIndexOf('/') + 1))
                .distinct()
                .toList();

        assertThat(keys)
                .hasSizeGreaterThan(100)
                .allMatch(key -> Pattern.compile("`" + key + "[`:]|## (\\w+ and )?" + key)
                        .matcher(reference)
                        .find());
    }
}
