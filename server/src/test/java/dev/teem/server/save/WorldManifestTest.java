package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.creature;
import static dev.teem.server.save.PersistenceFixture.put;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.Content;
import dev.teem.server.LogCapture;
import dev.teem.server.core.Scene;
import dev.teem.server.core.space.Space;
import dev.teem.server.runtime.ContentSource;
import dev.teem.storage.Backups;
import dev.teem.storage.StorageException;
import dev.teem.storage.StoreBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorldManifestTest {
    private static final String YAML = PersistenceFixture.YAML + """
            species: {mole: {homeworld: cave}}
            universe:
              size: [100, 100]
              holdings_per_system: 4
              galaxies: {core: {at: [0, 0], size: [90, 90], tile: {size: [10, 10], system_size: 1, fill: 1}}}
            """;
    private static final String MOOR = "spaces: {moor: {terrain: {flat: {height: 10, ground: grass}}}}";

    @TempDir
    Path data;

    private void start(Content content, boolean acceptChanges) {
        try (var persistence = WorldPersistence.open(data, content, acceptChanges)) {
            persistence.restore();
        }
    }

    private Map<Path, String> files() throws IOException {
        var files = new TreeMap<Path, String>();
        try (var paths = Files.walk(data)) {
            for (var path : paths.filter(Files::isRegularFile).toList()) {
                files.put(path, Files.getLastModifiedTime(path) + HexFormat.of().formatHex(Files.readAllBytes(path)));
            }
        }
        return files;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            seed: 7    | seed: 8                | the seed (saved 7, now 8);
            seed: 7    | seed: 7, tick_rate: 10 | the tick rate (saved 20, now 10);
            height: 64 | height: 63             | the base terrain of meadow;
            height: 32 | height: 33             | the base terrain of cave;
            fill: 1    | fill: 0.5              | the universe;
            """)
    void aChangeIsRefusedByNameUntilItIsAccepted(String before, String after, String named) throws IOException {
        var changed = Scene.read(YAML.replace(before, after));
        start(Scene.read(YAML), false);
        var untouched = files();

        assertThatThrownBy(() -> start(changed, false))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(" in " + named, "--accept-changes")
                .hasMessageNotContaining("\n");
        assertThat(files()).isEqualTo(untouched);

        start(changed, true);
        start(changed, false);
        assertThatThrownBy(() -> start(Scene.read(YAML), false)).hasMessageContaining("--accept-changes");
    }

    /** The backup was taken by release 1, which merged an animation's frames and ignored a reordered palette. */
    @Test
    void aWorldThatRelease1SavedOnMisreadVoxFilesOpens() throws Exception {
        Path folder = Path.of("src/test/resources/dev/teem/server/save/misread-vox");
        var files = new TreeMap<>(ContentSource.READER.readSnapshot(folder).files());
        String yaml = new String(files.get("world.yaml"), UTF_8);
        Content content = ContentSource.READER.read(files);
        files.put(
                "world.yaml",
                yaml.replace("1: stone, 2: grass", "1: grass, 2: stone").getBytes(UTF_8));
        Content swapped = ContentSource.READER.read(files);
        files.put("world.yaml", yaml.replace("1: stone", "1: grass").getBytes(UTF_8));
        Content edited = ContentSource.READER.read(files);
        Backups.restore(folder.resolve("release-1.sst"), data);

        assertThat(content.spaces().values())
                .allMatch(space ->
                        !space.terrain().fingerprint().equals(space.terrain().release1Fingerprint()));
        assertThatThrownBy(() -> start(edited, false)).hasMessageContaining("the base terrain of reordered;");
        start(content, false);
        start(content, false);
        // Release 1 would read this mapping as the terrain that is saved now, which must not make it pass.
        assertThatThrownBy(() -> start(swapped, false)).hasMessageContaining("the base terrain of reordered;");
    }

    @Test
    void aNewSpaceAndNewTuningAreNoChange() {
        start(Scene.read(YAML), false);

        try (var persistence =
                WorldPersistence.open(data, Scene.read(YAML.replace("system: 4", "system: 5"), MOOR), false)) {
            assertThat(persistence.restore().spaces().loaded()).map(Space::name).containsExactly("meadow", "moor");
        }
    }

    @Test
    void aSpaceThatAReloadAddedIsHeldToItsTerrain() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.persistence.onContentReloaded(Scene.read(PersistenceFixture.YAML, MOOR));
            fixture.save();
        }
        start(Scene.read(PersistenceFixture.YAML, MOOR), false);

        assertThatThrownBy(() -> start(Scene.read(PersistenceFixture.YAML, MOOR.replace("10", "11")), false))
                .hasMessageContaining("the base terrain of moor");
    }

    @Test
    void theRecordsOfASpaceThatIsGoneAreReportedAndKept() {
        var withMoor = Scene.read(PersistenceFixture.YAML, MOOR);
        try (var fixture = new PersistenceFixture(data, withMoor)) {
            fixture.save(put(creature("moor", 1, 5)));
        }
        try (var log = new LogCapture(WorldPersistence.class);
                var fixture = new PersistenceFixture(data)) {
            assertThat(log.lines()).singleElement().asString().contains("the space moor", "records (1) are kept");
            assertThat(fixture.persistence.differences(withMoor)).isEmpty();
            assertThat(fixture.persistence.differences(Scene.read(PersistenceFixture.YAML, MOOR.replace("10", "11"))))
                    .containsExactly("the base terrain of moor");
        }
        try (var fixture = new PersistenceFixture(data, withMoor)) {
            assertThat(fixture.world.spaces().findEntity(1).health()).isEqualTo(5);
        }
    }

    @Test
    void aWorldThatHasLostItsOwnRecordIsNotTakenForANewOne() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.persistence.store().commit(new StoreBatch().delete(RecordKey.WORLD.bytes()));
        }

        assertThatThrownBy(() -> start(PersistenceFixture.CONTENT, true))
                .hasMessageContainingAll("is damaged", "missing");
    }
}
