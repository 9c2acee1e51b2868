package dev.teem.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path folder;

    @Test
    void eachFileOfAConfigMapMountIsReadOnce() throws Exception {
        Path version = Files.createDirectories(folder.resolve("..2026_01_01"));
        Files.writeString(version.resolve("base.yaml"), ContentFixtures.BASE);
        Files.writeString(Files.createDirectory(version.resolve("more")).resolve("seed.yml"), "world: {seed: 3}");
        Files.createSymbolicLink(folder.resolve("..data"), version.getFileName());
        Files.createSymbolicLink(folder.resolve("base.yaml"), Path.of("..data/base.yaml"));
        Files.createSymbolicLink(folder.resolve("more"), Path.of("..data/more"));

        assertThat(ContentFixtures.READER.read(folder)).isEqualTo(ContentFixtures.with("world: {seed: 3}"));
    }

    @Test
    void aLinkBackUpIsNotFollowedRoundAndRound() throws Exception {
        Files.writeString(folder.resolve("base.yaml"), ContentFixtures.BASE);
        Files.createSymbolicLink(folder.resolve("again"), folder);

        assertThat(ContentFixtures.READER.readSnapshot(folder).files()).containsOnlyKeys("base.yaml");
    }

    @Test
    void aFoldersFilesGiveTheSameContentFromMemory() throws Exception {
        Files.writeString(folder.resolve("base.yaml"), ContentFixtures.BASE);
        Files.writeString(
                folder.resolve("hut.yaml"),
                "spaces: {a: {terrain: {models: [{file: .\\art\\hut.vox, at: [0, 0, 0], block: stone}]}}}");
        Files.write(
                Files.createDirectory(folder.resolve("art")).resolve("hut.vox"),
                new VoxWriter().model(1, 1, 1, 0, 0, 0, 1).bytes());
        Files.writeString(folder.resolve("notes.txt"), "not content");

        var files = ContentFixtures.READER.readSnapshot(folder).files();

        assertThat(files).containsOnlyKeys("base.yaml", "hut.yaml", "art/hut.vox");
        assertThat(ContentFixtures.READER.read(files)).isEqualTo(ContentFixtures.READER.read(folder));
    }

    @Test
    void whatCannotBeReadIsAFaultWithItsPath() throws Exception {
        Path dangling = Files.createSymbolicLink(folder.resolve("gone.yaml"), Path.of("nowhere"));

        assertThatThrownBy(() -> ContentFixtures.READER.read(folder)).hasMessage(dangling + ":1:1: does not exist");
        assertThatThrownBy(() -> ContentFixtures.READER.read(folder.resolve("x")))
                .hasMessage(folder.resolve("x") + ":1:1: no such folder");
    }

    @Test
    void theStarterWorldReadsCleanAndPointsAtItsSchema() throws Exception {
        Path world = folder.resolve("new/world");

        assertThat(StarterWorld.writeTo(world, ContentFixtures.GOALS)).allMatch(Files::exists);
        assertThat(ContentFixtures.READER.read(world).world().players().pet().behavior())
                .isEqualTo("fetch");
        assertThat(Files.readString(world.resolve("world.yaml")))
                .startsWith("# yaml-language-server: $schema=teem.schema.json");
        assertThat(world.resolve("teem.schema.json")).content().contains("\"enum\": [\"commute\", \"fetch\", ");
    }

    @Test
    void theStarterWorldIsNotWrittenAmongOtherContent() throws Exception {
        Path mine = Files.writeString(folder.resolve("mine.yml"), ContentFixtures.BASE);

        assertThatThrownBy(() -> StarterWorld.writeTo(folder, ContentFixtures.GOALS))
                .hasMessageContaining("already holds content");
        assertThat(folder.toFile().listFiles()).containsExactly(mine.toFile());
    }
}
