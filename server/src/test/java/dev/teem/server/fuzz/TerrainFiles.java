package dev.teem.server.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;

/** Builds minimal MagicaVoxel, schematic and PNG files as fuzz seeds. Together they use each part of those formats. */
final class TerrainFiles {
    private static final int PNG_HEADER_BYTES = 13;
    private static final int PNG_PALETTE_BYTES = 12;
    private static final byte[] NBT_END = {0};

    private TerrainFiles() {}

    static byte[] plainVox() {
        return vox(voxModel());
    }

    static byte[] animatedVoxWithReorderedPalette() {
        return vox(join(voxChunk("PACK", 2), voxModel(), voxModel(), voxChunk("IMAP", (Object)
                new byte[] {7, 2, 3, 4, 5, 6, 1})));
    }

    static byte[] voxWithScene() {
        return vox(join(
                voxModel(),
                voxChunk("nTRN", 0, 0, 1, -1, -1, 1, 0),
                voxChunk("nGRP", 1, 0, 1, 2),
                voxChunk("nTRN", 2, 0, 3, -1, 0, 1, 2, "_t", "4 -3 2", "_r", "17"),
                voxChunk("nSHP", 3, 0, 1, 0, 0),
                voxChunk("LAYR", 0, 1, "_hidden", "0", -1)));
    }

    private static byte[] vox(byte[] chunks) {
        return littleEndian("VOX ".getBytes(UTF_8), 150, "MAIN".getBytes(UTF_8), 0, chunks.length, chunks);
    }

    private static byte[] voxModel() {
        return join(voxChunk("SIZE", 2, 3, 4), voxChunk("XYZI", 2, new byte[] {0, 0, 0, 1, 1, 2, 3, 7}));
    }

    private static byte[] voxChunk(String id, Object... parts) {
        byte[] content = littleEndian(parts);
        return littleEndian(id.getBytes(UTF_8), content.length, 0, content);
    }

    private static byte[] littleEndian(Object... parts) {
        var out = new ByteArrayOutputStream();
        for (Object part : parts) {
            if (part instanceof Integer number) {
                out.writeBytes(int32(Integer.reverseBytes(number)));
            } else if (part instanceof String text) {
                out.writeBytes(littleEndian(text.length(), text.getBytes(UTF_8)));
            } else {
                out.writeBytes((byte[]) part);
            }
        }
        return out.toByteArray();
    }

    static byte[] unzippedSchematic(int version) {
        byte[] blocks = join(
                compound("Palette", tag(3, "minecraft:air", int32(0)), tag(3, "minecraft:log[axis=y]", int32(1))),
                tag(7, version < 3 ? "BlockData" : "Data", int32(4), new byte[] {0, 1, 1, 0}));
        byte[] schematic = compound(
                "Schematic",
                tag(3, "Version", int32(version)),
                tag(2, "Width", int16(2)),
                tag(2, "Height", int16(1)),
                tag(2, "Length", int16(2)),
                tag(11, "Offset", int32(1), int32(-5)),
                tag(9, "Entities", new byte[] {10}, int32(1), tag(8, "Id", text("pig")), NBT_END),
                version < 3 ? blocks : compound("Blocks", blocks));
        return version < 3 ? schematic : compound("", schematic);
    }

    private static byte[] compound(String name, byte[]... tags) {
        return tag(10, name, join(tags), NBT_END);
    }

    private static byte[] tag(int type, String name, byte[]... payload) {
        return join(new byte[] {(byte) type}, text(name), join(payload));
    }

    private static byte[] text(String text) {
        return join(int16(text.length()), text.getBytes(UTF_8));
    }

    /**
     * Returns a gray image, an indexed one, and an interlaced one in color with alpha, in the form that
     * {@link #packPng} takes.
     */
    static List<byte[]> unpackedPngs() {
        return List.of(
                unpackedPng(8, 0, 0, new byte[] {1, 10, 20, 4, 30, 40}),
                unpackedPng(2, 3, 0, new byte[] {0, 0x10, 2, 0x60}),
                unpackedPng(16, 6, 1, new byte[9 + 9 + 17]));
    }

    private static byte[] unpackedPng(int bits, int colorType, int interlace, byte[] rows) {
        byte[] form = {(byte) bits, (byte) colorType, 0, 0, (byte) interlace};
        return join(int32(2), int32(2), form, new byte[PNG_PALETTE_BYTES], rows);
    }

    static byte[] packPng(byte[] unpacked) throws IOException {
        var parts = new ByteArrayInputStream(unpacked);
        byte[] header = parts.readNBytes(PNG_HEADER_BYTES);
        byte[] palette = parts.readNBytes(PNG_PALETTE_BYTES);
        var rows = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(rows)) {
            parts.transferTo(out);
        }
        return join(
                int32(0x89504E47),
                int32(0x0D0A1A0A),
                pngChunk("IHDR", header),
                pngChunk("PLTE", palette),
                pngChunk("IDAT", rows.toByteArray()),
                pngChunk("IEND", new byte[0]));
    }

    private static byte[] pngChunk(String type, byte[] data) {
        byte[] checked = join(type.getBytes(UTF_8), data);
        var checksum = new CRC32();
        checksum.update(checked);
        return join(int32(data.length), checked, int32((int) checksum.getValue()));
    }

    private static byte[] int16(int number) {
        return ByteBuffer.allocate(2).putShort((short) number).array();
    }

    private static byte[] int32(int number) {
        return ByteBuffer.allocate(4).putInt(number).array();
    }

    private static byte[] join(byte[]... parts) {
        var out = new ByteArrayOutputStream();
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
