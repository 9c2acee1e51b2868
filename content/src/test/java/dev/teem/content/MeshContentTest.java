package dev.teem.content;

import static dev.teem.content.ContentFixtures.READER;
import static dev.teem.content.ContentFixtures.errorsIn;
import static dev.teem.content.MeshFixtures.levelOf;
import static dev.teem.content.MeshFixtures.objWorld;
import static dev.teem.content.MeshFixtures.onlyError;
import static dev.teem.content.MeshFixtures.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.mesh.Bounds;
import dev.teem.content.mesh.LevelBuilder;
import dev.teem.content.mesh.LevelBuilder.Side;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The keys of a mesh terrain, and the checks of a level against the rest of the content. */
class MeshContentTest {
    /** A yard at y 0, with a bridge at y 3 from x 5 to 15. */
    private static final String YARD = new LevelBuilder()
            .floor(-20, -20, 30, 20, 0)
            .bridge(5, 0, 4, 15, 3, 8, 8)
            .room(-18, 0, -18, -8, 4, -8, Side.EAST)
            .toObj();

    @TempDir
    Path folder;

    @Test
    void theKeysPlaceTheLevelAndLimitItsPlayablePart() throws Exception {
        var level = read(objWorld(
                YARD,
                ", at: [0.5, 64, 0], scale: 2, step: 0.4, slope: 30, bounds: {from: [9, 255, 9], to: [-900, 0, -9]}"));

        assertThat(level.triangles().bounds()).isEqualTo(new Bounds(-39.5, 63, -40, 60.5, 72, 40));
        assertThat(level.bounds()).isEqualTo(new Box(new Cell(-40, 63, -9), new Cell(9, 104, 9)));
        assertThat(level.step()).isEqualTo(0.4);
        assertThat(level.slope()).isEqualTo(30);
        assertThat(level.hints()).isEmpty();
    }

    @Test
    void biomesMayLieBelowZeroAndVoxelKeysAreRefused() throws Exception {
        Content content = READER.read(yardWith("      biomes: [{biome: crypt, from: [0, -9, 0], to: [5, -1, 5]}]"));

        assertThat(requireNonNull(content.spaces().get("keep")).terrain().biomeAt(1, -2, 1))
                .isEqualTo("crypt");
        assertThat(onlyError(yardWith("      fills: [{block: stone, from: [0, 0, 0], to: [1, 1, 1]}]")))
                .contains("a mesh has no voxels for 'fills' to change");
    }

    @Test
    void aConditionMayAskForAHeightThatOnlyALevelHas() {
        assertThat(errorsIn(yardWith("""
                behaviors:
                  digger: [{do: chase, when: {height: {min: 0}}}, {do: stand}]
                archetypes:
                  rat: {variants: [{name: pale, conditions: {height: {max: -5}}}]}
                """))).isEmpty();
        assertThat(onlyError(yardWith("behaviors: {b: [{do: stand, when: {height: -5, not: {height: {max: 0}}}}]}")))
                .contains("contradict themselves");
    }

    @Test
    void aZoneCannotAllowBuildingOnALevel() {
        String zone = "zones: {yard: {space: keep, from: [0, 0, 0], to: [5, 5, 5], build: %s}}";

        assertThat(errorsIn(yardWith(zone.formatted(false)))).isEmpty();
        assertThat(onlyError(yardWith(zone.formatted(true)))).contains("'build: true' does nothing on a mesh");
    }

    @Test
    void aLevelNeedsAWalkableFloorInsideItsBounds() {
        String roof = "v 0 0 0\nv 0 0 9\nv 9 7 0\nusemtl Leaves\nf 1 2 3\n";
        assertThat(errorsIn(objWorld(roof, ""))).isEmpty();
        assertThat(onlyError(objWorld(roof, ", slope: 30"))).contains("'keep.obj' has no walkable floor: ");
        assertThat(onlyError(objWorld(roof, ", blocks: {Leaves: hedge}"))).contains("has no walkable floor");
        assertThat(onlyError(objWorld(roof.replace("1 2 3", "3 2 1"), ""))).contains("faces may be flipped");
        assertThat(onlyError(objWorld(roof, ", bounds: {from: [7, 0, 7], to: [9, 9, 9]}")))
                .contains("has no walkable floor inside 'bounds'");
        assertThat(onlyError(objWorld(roof, ", bounds: {from: [70, 0, 7], to: [90, 9, 9]}")))
                .contains("lies outside 'bounds': it runs from [0, 0, 0] to [9, 7, 9]");
        assertThat(onlyError(objWorld(roof, ", at: [0, -100, 0]"))).contains("raise it by 40 with 'at'");
    }

    @Test
    void aLevelInCentimetersOrOnItsSideGetsAHint() throws Exception {
        assertThat(read(objWorld(YARD, ", scale: 80")).hints())
                .singleElement()
                .asString()
                .endsWith("seems a hundred times too large; if so, set 'scale: 0.8'");
        assertThat(onlyError(objWorld(YARD, ", scale: 100")))
                .contains("5001 by 4001 blocks, which is more than the limit", "a hundred times too large");
        assertThat(read(objWorld(YARD, ", scale: 0.01")).hints().toString()).contains("a hundred times too small");

        String zUp = YARD.replaceAll("v (\\S+) (\\S+) (\\S+)", "v $3 $1 $2");
        assertThat(onlyError(append(objWorld(zUp, ""), "    start: [0, 0, 9]")))
                .contains("has no floor at the start", "It seems to lie on its side, with z up; export it with y up");
    }

    @Test
    void aStartThatMissesTheFloorSaysWhereTheFloorsAre() {
        assertThat(errorsIn(yardWith("    start: [9, 4, 5]"))).isEmpty();
        assertThat(onlyError(yardWith("    start: [9, 64, 5]")))
                .isEqualTo("world.yaml:6:12: 'keep.obj' has no floor at the start [9, 64, 5];"
                        + " at x 9, z 5 it has a floor at y 0, 3");
        assertThat(onlyError(yardWith("world: {start: {space: keep, at: [90, 0, 0]}}")))
                .contains("its playable part runs from [-20, -1, -20] to [30, 36, 20]");
        assertThat(onlyError(objWorld(YARD, ", at: [99, 0, 0]"))).contains("so the space needs a 'start'");
    }

    @Test
    void placementsAndDoorsMustMeetTheFloorUnlessTheirCreaturesFly() {
        String creatures = """
                categories: {animal: {}}
                archetypes: {rat: {category: animal}, bat: {category: animal, moves: fly}}
                rules: {rats: {archetype: rat}, bats: {archetype: bat}}
                spawners:
                  nest: {shape: {region: {extent: [3, 2, 3]}}, rules: [rats], max_alive: 1}
                  posts: {shape: {points: [[0, 0, 0], [0, 0, 9]]}, rules: [rats], max_alive: 1}
                  roost: {shape: {region: {extent: [3, 2, 3]}}, rules: [bats], max_alive: 1}
                """;
        String place = creatures + "placements: {a: {space: keep, spawner: %s, at: %s}}";
        assertThat(errorsIn(append(objWorld(YARD, ", at: [0, -30, 0]"), place.formatted("nest", "[0, -29, 0]"))))
                .isEmpty();
        assertThat(errorsIn(yardWith(place.formatted("roost", "[0, 20, 0]")))).isEmpty();
        assertThat(onlyError(yardWith(place.formatted("nest", "[0, 20, 0]"))))
                .contains("'keep.obj' has no floor in the region of spawner 'nest'; at x 0, z 0 it has a floor at y 0");
        assertThat(onlyError(yardWith(place.formatted("posts", "[9, 3, 5]"))))
                .contains("has no floor at [9, 3, 14] for spawner 'posts'");
        assertThat(onlyError(yardWith(place.formatted("roost", "[500, 0, 0]")))).contains("its playable part runs");
        assertThat(onlyError(yardWith("buildings: {inn: {space: keep, door: [0, 9, 0]}}")))
                .contains("has no floor at the door [0, 9, 0]");
    }

    @Test
    void whatStandsOnAFaultyMeshIsNotJudgedAsIfOnVoxels() {
        var files = append(objWorld(YARD, ", at: [0, 300, 0], blocks: {Glas: pane}"), """
                categories: {animal: {}}
                archetypes: {rat: {category: animal}}
                rules: {rats: {archetype: rat}}
                spawners: {nest: {shape: {region: {extent: [3, 2, 3]}}, rules: [rats], max_alive: 1}}
                placements: {nest: {space: keep, spawner: nest, at: [0, 300, 0]}}
                buildings: {inn: {space: keep, door: [0, 300, 0]}}
                """);

        assertThat(onlyError(files)).contains("Glas");
    }

    @Test
    void spacesAndReloadsShareAnUnchangedMeshAndANewExportKeepsTheFingerprint() throws Exception {
        var files = yardWith("  copy: {template: true, terrain: {mesh: {file: ./keep.obj, block: stone, step: 1}}}");
        Content first = READER.read(files);
        assertThat(first.meshes()).hasSize(1);
        assertThat(first.decodedTerrainBytes())
                .isEqualTo(levelOf(first).triangles().bytes());
        assertThat(levelOf(READER.forReloadOf(first).read(files)).triangles())
                .isSameAs(levelOf(first).triangles());

        files.put("keep.obj", YARD.replace("v 30 ", "v 31 ").getBytes(UTF_8));
        Content second = READER.forReloadOf(first).read(files);

        assertThat(levelOf(second).triangles().hash())
                .isNotEqualTo(levelOf(first).triangles().hash());
        assertThat(second.spaces().values())
                .extracting(space -> space.terrain().fingerprint())
                .containsOnly(
                        requireNonNull(first.spaces().get("keep")).terrain().fingerprint());
    }

    @Test
    void aLevelOnDiskMayBeLargerThanOtherFilesButMustLieInTheFolder() throws Exception {
        Path world = Files.createDirectory(folder.resolve("world"));
        Path level = world.resolve("keep.obj");
        Files.write(world.resolve("world.yaml"), requireNonNull(objWorld("", "").get("world.yaml")));
        Files.writeString(level, YARD + ("#".repeat(1023) + "\n").repeat(17 << 10));
        assertThat(READER.readSnapshot(world).files()).containsOnlyKeys("world.yaml", "keep.obj");
        assertThat(READER.read(world).meshes()).hasSize(1);

        try (var file = new RandomAccessFile(level.toFile(), "rw")) {
            file.setLength(257 << 20);
        }
        assertThatThrownBy(() -> READER.read(world)).hasMessageContaining("is larger than the limit of 256 MiB");

        Files.delete(level);
        Files.createSymbolicLink(level, Files.writeString(folder.resolve("outside.obj"), YARD));
        assertThatThrownBy(() -> READER.read(world)).hasMessageContaining("a link that leads outside the content");
        assertThat(onlyError(MeshFixtures.world("../keep.obj", new byte[1], "")))
                .contains("is outside the content");
    }

    @Test
    void aBufferIsNotReadThroughALinkedFolder() throws Exception {
        Path world = Files.createDirectory(folder.resolve("world"));
        Path outside = Files.createDirectory(folder.resolve("outside"));
        Files.write(outside.resolve("a.bin"), new byte[36]);
        Files.createSymbolicLink(world.resolve("data"), outside);
        byte[] gltf = """
                {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}],
                 "buffers": [{"uri": "data/a.bin", "byteLength": 36}]}""".getBytes(UTF_8);
        for (var file : MeshFixtures.world("keep.gltf", gltf, "").entrySet()) {
            Files.write(world.resolve(file.getKey()), file.getValue());
        }

        assertThatThrownBy(() -> READER.read(world))
                .hasMessageContaining("'keep.gltf' needs the buffer 'data/a.bin', which is a link that leads outside");
    }

    private static Map<String, byte[]> yardWith(String yaml) {
        return append(objWorld(YARD, ""), yaml);
    }

    private static Map<String, byte[]> append(Map<String, byte[]> files, String yaml) {
        files.put("world.yaml", (new String(requireNonNull(files.get("world.yaml")), UTF_8) + yaml).getBytes(UTF_8));
        return files;
    }
}
