package dev.teem.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Content;
import dev.teem.content.ContentException;
import dev.teem.content.ContentReader;
import dev.teem.server.core.terrain.Generator;
import dev.teem.server.runtime.ContentSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Fuzzes the readers of terrain files. A file that is accepted must also generate columns. A fuzzer cannot produce
 * valid compression and checksums, so for two of the input forms this target adds them.
 */
@SuppressWarnings("EnumOrdinal") // The tag is only ever read back by this class.
final class TerrainTarget implements FuzzTarget {
    private enum Form {
        MODEL,
        UNZIPPED_SCHEMATIC,
        PNG,
        /** The 13 bytes of the header, the 12 of a palette, and then the rows. */
        UNPACKED_PNG
    }

    private static final String WORLD = """
            world: {seed: 1, start: {space: a, at: [0, 64, 0]}}
            blocks: {stone: {}}
            spaces: {a: {terrain: {%s}}}
            """;
    private static final String MODEL = "models: [{file: f, at: [-10, 0, 0], block: stone}]";
    private static final String NAMING_MODEL = "models: [{file: f, at: [-10, 0, 0], blocks: {log: stone}}]";
    private static final String HEIGHTMAP = "heightmap: {file: f, height: {min: 40, max: 240}, ground: stone}";

    private final ContentReader reader = ContentSource.READER;

    @Override
    public List<byte[]> seeds() throws IOException {
        var seeds = new ArrayList<byte[]>();
        for (byte[] vox : List.of(
                TerrainFiles.plainVox(), TerrainFiles.voxWithScene(), TerrainFiles.animatedVoxWithReorderedPalette())) {
            seeds.add(FuzzTarget.tagged(Form.MODEL.ordinal(), vox));
        }
        for (int version : List.of(1, 2, 3)) {
            byte[] schematic = TerrainFiles.unzippedSchematic(version);
            seeds.add(FuzzTarget.tagged(Form.UNZIPPED_SCHEMATIC.ordinal(), schematic));
            seeds.add(FuzzTarget.tagged(Form.MODEL.ordinal(), FuzzTarget.zip(schematic)));
        }
        for (byte[] image : TerrainFiles.unpackedPngs()) {
            seeds.add(FuzzTarget.tagged(Form.UNPACKED_PNG.ordinal(), image));
            seeds.add(FuzzTarget.tagged(Form.PNG.ordinal(), TerrainFiles.packPng(image)));
        }
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        byte[] file = FuzzTarget.restOf(input);
        return switch (Form.values()[FuzzTarget.tagOf(input) % Form.values().length]) {
            case MODEL -> accepts(MODEL, file);
            case UNZIPPED_SCHEMATIC -> accepts(NAMING_MODEL, FuzzTarget.zip(file));
            case PNG -> accepts(HEIGHTMAP, file);
            case UNPACKED_PNG -> accepts(HEIGHTMAP, TerrainFiles.packPng(file));
        };
    }

    private boolean accepts(String terrain, byte[] file) {
        Content content;
        try {
            content = reader.read(Map.of("world.yaml", WORLD.formatted(terrain).getBytes(UTF_8), "f", file));
        } catch (ContentException refusal) {
            assertThat(refusal.errors()).isNotEmpty();
            return false;
        }
        var generator = new Generator(content.spaces().get("a").terrain(), 1);
        generator.generate(-1, 0);
        generator.generate(0, 0);
        return true;
    }
}
