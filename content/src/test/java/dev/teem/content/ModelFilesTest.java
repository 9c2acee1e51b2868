package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModelFilesTest {
    private static final int NO_VERSION = 0;

    private static Map<String, byte[]> world(byte[] model, String keys) {
        var files =
                ContentFixtures.files("spaces: {a: {terrain: {models: [{file: m, at: [-10, 200, 0], " + keys + "}]}}}");
        files.put("m", model);
        return files;
    }

    /** Its blocks, by their cells from its lowest corner. */
    private static Map<Cell, String> blocksOf(byte[] file, String keys) throws ContentException {
        var model = ContentFixtures.READER
                .read(world(file, keys))
                .spaces()
                .get("a")
                .terrain()
                .models()
                .get(0);
        Box box = model.box();
        var blocks = new HashMap<Cell, String>();
        for (int i = 0; i < box.volume(); i++) {
            var cell = new Cell(i % box.sizeX(), i / box.sizeX() / box.sizeZ(), i / box.sizeX() % box.sizeZ());
            Block block = model.blockAt(cell.x() - 10, cell.y() + 200, cell.z());
            if (block != null) {
                blocks.put(cell, block.name());
            }
        }
        return blocks;
    }

    private static String faultOf(byte[] file) {
        List<String> faults = ContentFixtures.errorsIn(world(file, "block: stone"));
        assertThat(faults).singleElement().asString().contains("more.yaml:1:", "'m' ");
        return faults.get(0);
    }

    @Test
    void aVoxModelIsStoodUprightWithoutMirroring() throws Exception {
        byte[] file = new VoxWriter()
                .model(20, 3, 4, 19, 0, 0, 1, 0, 2, 3, 200, 1, 1, 1, 7)
                .bytes();

        assertThat(blocksOf(file, "block: stone, blocks: {200: grass, 7: air}"))
                .isEqualTo(Map.of(new Cell(19, 0, 2), "stone", new Cell(0, 3, 0), "grass", new Cell(1, 1, 1), "air"));
    }

    private static byte[] scene() {
        return new VoxWriter()
                .model(1, 1, 1, 0, 0, 0, 1)
                .model(4, 1, 1, 0, 0, 0, 1, 3, 0, 0, 2)
                .transform(0, 1, -1, Map.of())
                .group(1, 2, 4, 8)
                .transform(2, 3, 0, Map.of())
                .shape(3, 0)
                .transform(4, 5, 0, Map.of("_r", "17", "_t", "10 0 0")) // A quarter turn: x to y.
                .group(5, 6)
                .transform(6, 7, 0, Map.of("_r", "70", "_t", "5 0 2")) // A quarter turn: x to -z.
                .shape(7, 1)
                .transform(8, 3, 1, Map.of("_t", "-50 0 0"))
                .chunk("LAYR", 1, Map.of("_hidden", "1"), -1)
                .chunk("MATL", 1, Map.of())
                .bytes();
    }

    @Test
    void aVoxSceneMovesAndTurnsItsModelsAndLeavesOutHiddenLayers() throws Exception {
        // The bar's ends are centered at (-1.5, .5, .5) and (1.5, .5, .5). The inner node takes them to (5.5, .5, 3.5)
        // and (5.5, .5, .5), and the outer to (9.5, 5.5, 3.5) and (9.5, 5.5, .5).
        assertThat(blocksOf(scene(), "blocks: {1: stone, 2: grass}"))
                .isEqualTo(Map.of(new Cell(0, 0, 5), "stone", new Cell(9, 3, 0), "stone", new Cell(9, 0, 0), "grass"));
    }

    @Test
    void onlyTheFirstFrameOfAnAnimationIsRead() throws Exception {
        byte[] pack = new VoxWriter()
                .chunk("PACK", 2)
                .model(2, 1, 1, 0, 0, 0, 1)
                .model(3, 2, 1, 1, 0, 0, 2)
                .bytes();
        byte[] keyframes = new VoxWriter()
                .model(1, 1, 1, 0, 0, 0, 1)
                .model(1, 1, 1, 0, 0, 0, 2)
                .group(0, 1, 2)
                .shape(1, 0)
                .chunk(
                        "nTRN",
                        2,
                        Map.of(),
                        3,
                        -1,
                        0,
                        2,
                        Map.of("_f", "9", "_t", "7 0 0"),
                        Map.of("_f", "0", "_t", "3 0 0"))
                .chunk("nSHP", 3, Map.of(), 2, 0, Map.of("_f", "4"), 1, Map.of("_f", "0"))
                .bytes();

        assertThat(blocksOf(pack, "blocks: {1: stone}")).isEqualTo(Map.of(Cell.ORIGIN, "stone"));
        assertThat(blocksOf(keyframes, "blocks: {1: stone, 2: grass}"))
                .isEqualTo(Map.of(Cell.ORIGIN, "stone", new Cell(3, 0, 0), "grass"));
    }

    /** Voxels that store the colors 1 and 2, which the editor shows as 2 and 3. */
    private static byte[] reordered() {
        byte[] map = new byte[256];
        for (int i = 0; i < map.length; i++) {
            map[i] = (byte) (i + 1);
        }
        System.arraycopy(new byte[] {3, 1, 2}, 0, map, 0, 3);
        return new VoxWriter()
                .model(2, 1, 1, 0, 0, 0, 1, 1, 0, 0, 2)
                .chunk("IMAP", map)
                .bytes();
    }

    @Test
    void aReorderedPaletteIsMappedByTheIndexesThatTheEditorShows() throws Exception {
        assertThat(blocksOf(reordered(), "blocks: {1: air, 2: stone, 3: grass}"))
                .isEqualTo(Map.of(Cell.ORIGIN, "stone", new Cell(1, 0, 0), "grass"));
        assertThat(ContentFixtures.errorsIn(world(reordered(), "blocks: {2: stone}")))
                .singleElement()
                .asString()
                .contains("uses '3'");
    }

    @Test
    void aMappingThatFitsOnlyTheStoredColorsMeansWhatItDidInRelease1() throws Exception {
        assertThat(blocksOf(reordered(), "blocks: {1: stone, 2: grass}"))
                .isEqualTo(Map.of(Cell.ORIGIN, "stone", new Cell(1, 0, 0), "grass"));
    }

    @Test
    void aBadVoxFileIsAFaultThatNamesTheCause() {
        assertThat(faultOf("hello".getBytes(UTF_8))).contains("is neither");
        assertThat(faultOf(new VoxWriter().bytes())).contains("no visible model");
        assertThat(faultOf(new VoxWriter().model(1, 1, 1, 0, 5, 0, 1).bytes())).contains("outside its model");
        assertThat(faultOf(new VoxWriter().model(1 << 30, 1, 1).bytes())).contains("measures");
        assertThat(faultOf(new VoxWriter().model(1, 1, 57).bytes())).contains("terrain ends at y 255");
        assertThat(faultOf(new VoxWriter().model(1, 1, 1).group(0, 0).bytes())).contains("contains itself");
        assertThat(ContentFixtures.errorsIn(world(scene(), "blocks: {1: stone}")))
                .singleElement()
                .asString()
                .contains("uses '2'");
        assertThat(ContentFixtures.errorsIn(world(scene(), "blocks: {red: stone}")))
                .singleElement()
                .asString()
                .contains("color indexes");
    }

    @ParameterizedTest
    @ValueSource(ints = {NO_VERSION, 1, 2, 3})
    void aSchematicIsReadByBlockName(int version) throws Exception {
        byte[] file = schematic(version, 2, new byte[] {0, 1, (byte) 0xAC, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2});

        assertThat(blocksOf(file, "block: stone, blocks: {oak_log: grass, 'minecraft:oak_log[axis=x]': air}"))
                .isEqualTo(Map.of(new Cell(1, 0, 0), "grass", new Cell(0, 0, 1), "stone", new Cell(1, 1, 2), "air"));
    }

    @Test
    void aBadSchematicIsAFaultThatNamesTheCause() throws Exception {
        byte[] strange = new byte[12];
        strange[3] = 9;

        assertThat(faultOf(schematic(4, 2, new byte[12]))).contains("version 4");
        assertThat(faultOf(schematic(2, 2, new byte[11]))).contains("fewer blocks");
        assertThat(faultOf(schematic(3, 2, new byte[13]))).contains("more blocks");
        assertThat(faultOf(schematic(3, 2, strange))).contains("block 9 is not in its palette");
        assertThat(faultOf(schematic(3, 65_535, new byte[12]))).contains("measures 65535 x");
        assertThat(faultOf(schematic(3, 2, new byte[65 << 20]))).contains("inflates to more than");
    }

    @Test
    void anotherFormatIsNamedWithWhatToConvertItTo() throws Exception {
        byte[] litematic = nbt(out -> {
            tag(out, 3, "Version").writeInt(6);
            tag(out, 10, "Regions").write(0);
        });
        byte[] structure = nbt(out -> {
            tag(out, 9, "size").write(new byte[] {3, 0, 0, 0, 0});
            tag(out, 9, "blocks").write(new byte[] {10, 0, 0, 0, 0});
        });
        byte[] teardown = new VoxWriter()
                .chunk("SIZE", 1, 1, 1)
                .chunk("TDCZ", 1, 1, 1, new byte[9])
                .shape(0, 0)
                .bytes();

        assertThat(faultOf(litematic)).contains("Litematica", "convert it to a Sponge .schem");
        assertThat(faultOf(structure)).contains("structure .nbt", "convert it to a Sponge .schem");
        assertThat(faultOf(teardown)).contains("Teardown", "convert it to a plain MagicaVoxel .vox");
        for (String name : List.of("hills.raw", "hills.R16")) {
            var files = ContentFixtures.files(
                    "spaces: {a: {terrain: {heightmap: {file: " + name + ", height: 9, ground: grass}}}}");
            files.put(name, new byte[32]);
            assertThat(ContentFixtures.errorsIn(files))
                    .singleElement()
                    .asString()
                    .contains("RAW heightmap", "convert it to a grayscale PNG");
        }
    }

    /** A list of empty compounds, each of which is one byte of the file and over a hundred of memory. */
    static byte[] emptyCompounds(int count) throws IOException {
        return nbt(out -> {
            tag(out, 9, "Entities").write(10);
            out.writeInt(count);
            out.write(new byte[count]);
        });
    }

    private static byte[] nestedLists(int depth, int claimedLength) throws IOException {
        return nbt(out -> {
            tag(out, 9, "Entities");
            for (int i = 0; i < depth; i++) {
                out.write(9);
                out.writeInt(claimedLength);
            }
        });
    }

    @Test
    void theTagsOfASchematicAreChargedBeforeTheyAreBuilt() throws Exception {
        ContentReader reader = ContentFixtures.READER.withMemoryLimit(16 << 20);

        for (byte[] file : List.of(emptyCompounds(200_000), nestedLists(500, 50_000), airSchematic(256, 200, 256))) {
            assertThatThrownBy(() -> reader.read(world(file, "block: stone")))
                    .hasMessageContaining("'m' takes the content past the limit of 16 MiB");
        }
    }

    @Test
    void badTagsAreAFaultThatNamesTheCause() throws Exception {
        var text = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(text)) {
            out.write(new byte[] {8, 0, 0, 0, 0});
        }
        byte[] wrongChecksum = schematic(2, 2, new byte[12]);
        wrongChecksum[wrongChecksum.length - 6]++;

        assertThat(faultOf(text.toByteArray())).contains("is gzipped, but is not a Sponge schematic");
        assertThat(faultOf(wrongChecksum)).contains("is damaged");
        assertThat(faultOf(nestedLists(600, 1))).contains("nested deeper than 512");
        assertThat(faultOf(nestedLists(1, -1))).contains("is damaged");
        assertThat(faultOf(nbt(out -> tag(out, 7, "BlockData").writeInt(-1)))).contains("is damaged");
        assertThat(faultOf(nbt(out -> tag(out, 99, "What")))).contains("is damaged");
    }

    static byte[] airSchematic(int width, int height, int length) throws IOException {
        return nbt(out -> {
            tag(out, 2, "Width").writeShort(width);
            tag(out, 2, "Height").writeShort(height);
            tag(out, 2, "Length").writeShort(length);
            tag(out, 7, "BlockData").writeInt(width * height * length);
            out.write(new byte[width * height * length]);
            tag(out, 10, "Palette");
            tag(out, 3, "minecraft:air").writeInt(0);
            out.write(0);
        });
    }

    private interface Tags {
        void write(DataOutputStream out) throws IOException;
    }

    private static byte[] nbt(Tags tags) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            tags.write(tag(out, 10, ""));
            out.write(0);
        }
        return bytes.toByteArray();
    }

    @Test
    void aFileCutShortAnywhereIsAFault() throws Exception {
        for (byte[] whole : List.of(scene(), schematic(3, 2, new byte[12]))) {
            for (int length = 4; length < whole.length; length++) {
                assertThat(faultOf(Arrays.copyOf(whole, length))).contains("is truncated");
            }
        }
    }

    @Test
    void aDamagedVoxFileIsReadOrRefusedAndNeverThrows() {
        var random = new Random(4);
        int refused = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] file = scene();
            file[random.nextInt(file.length)] = (byte) random.nextInt();
            refused += ContentFixtures.errorsIn(world(file, "block: stone")).size();
        }
        assertThat(refused).isBetween(300, 999);
    }

    /** Two high and three long. */
    private static byte[] schematic(int version, int width, byte[] varints) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(new GZIPOutputStream(bytes))) {
            if (version == 3) {
                tag(out, 10, "");
            }
            tag(out, 10, "Schematic");
            if (version != NO_VERSION) {
                tag(out, 3, "Version").writeInt(version);
            }
            tag(out, 2, "Width").writeShort(width);
            tag(out, 2, "Height").writeShort(2);
            tag(out, 2, "Length").writeShort(3);
            tag(out, 9, "Entities").write(new byte[] {10, 0, 0, 0, 1});
            byte[] name = "Pig \ud83d\udc16".getBytes(UTF_8); // Standard UTF-8, as writers outside Java have it.
            tag(out, 8, "CustomName").writeShort(name.length);
            out.write(name);
            out.write(0);
            if (version == 3) {
                tag(out, 10, "Blocks");
            }
            tag(out, 7, version == 3 ? "Data" : "BlockData").writeInt(varints.length);
            out.write(varints);
            tag(out, 10, "Palette");
            tag(out, 3, "minecraft:air").writeInt(0);
            tag(out, 3, "minecraft:oak_log[axis=y]").writeInt(1);
            tag(out, 3, "minecraft:oak_log[axis=x]").writeInt(2);
            tag(out, 3, "mod:marble").writeInt(300);
            out.write(new byte[version == 3 ? 4 : 2]);
        }
        return bytes.toByteArray();
    }

    private static DataOutputStream tag(DataOutputStream out, int type, String name) throws IOException {
        out.write(type);
        out.writeUTF(name);
        return out;
    }
}
