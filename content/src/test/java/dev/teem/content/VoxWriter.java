package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;

/** Writes MagicaVoxel files. */
final class VoxWriter {
    private final ByteArrayOutputStream chunks = new ByteArrayOutputStream();

    /** Each voxel is four numbers: x, y, z and color. */
    VoxWriter model(int sizeX, int sizeY, int sizeZ, int... voxels) {
        byte[] bytes = new byte[voxels.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) voxels[i];
        }
        return chunk("SIZE", sizeX, sizeY, sizeZ).chunk("XYZI", voxels.length / 4, bytes);
    }

    VoxWriter transform(int id, int child, int layer, Map<String, String> frame) {
        return chunk("nTRN", id, Map.of(), child, -1, layer, 1, frame);
    }

    VoxWriter group(int id, Object... children) {
        return chunk("nGRP", id, Map.of(), children.length, encode(children));
    }

    VoxWriter shape(int id, int model) {
        return chunk("nSHP", id, Map.of(), 1, model, Map.of());
    }

    VoxWriter chunk(String id, Object... content) {
        byte[] bytes = encode(content);
        chunks.writeBytes(encode(id.getBytes(UTF_8), bytes.length, 0, bytes));
        return this;
    }

    byte[] bytes() {
        return encode("VOX ".getBytes(UTF_8), 150, "MAIN".getBytes(UTF_8), 0, chunks.size(), chunks.toByteArray());
    }

    private static byte[] encode(Object... parts) {
        var out = new ByteArrayOutputStream();
        for (Object part : parts) {
            if (part instanceof Integer number) {
                out.writeBytes(ByteBuffer.allocate(4)
                        .putInt(Integer.reverseBytes(number))
                        .array());
            } else if (part instanceof String text) {
                out.writeBytes(encode(text.length(), text.getBytes(UTF_8)));
            } else if (part instanceof Map<?, ?> dictionary) {
                out.writeBytes(encode(dictionary.size()));
                dictionary.forEach((key, value) -> out.writeBytes(encode(key, value)));
            } else {
                out.writeBytes((byte[]) part);
            }
        }
        return out.toByteArray();
    }
}
