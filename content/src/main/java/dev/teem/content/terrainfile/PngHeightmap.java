package dev.teem.content.terrainfile;

import dev.teem.content.Heights;
import dev.teem.content.Range;
import dev.teem.content.format.ReadBudget;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * Reads a PNG of any color type and bit depth as heights: columns run along x, rows along z, and a color counts as the
 * mean of its channels. It holds two rows at a time, where ImageIO would hold the image at up to eight bytes a pixel,
 * skip the checksums and need the desktop module.
 */
public final class PngHeightmap {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int MAX_PIXELS = 4097 * 4097;
    private static final int MAX_SIDE = 65_536;
    private static final int INDEXED = 3;

    /** The pixels of one pass over the image. */
    private record Pass(int x, int y, int stepX, int stepY) {}

    private static final List<Pass> PLAIN = List.of(new Pass(0, 0, 1, 1));
    private static final List<Pass> ADAM7 = List.of(
            new Pass(0, 0, 8, 8),
            new Pass(4, 0, 8, 8),
            new Pass(0, 4, 4, 8),
            new Pass(2, 0, 4, 4),
            new Pass(0, 2, 2, 4),
            new Pass(1, 0, 2, 2),
            new Pass(0, 1, 1, 2));

    private final int width;
    private final int depth;
    private final int bits;
    private final int colorType;
    private final int channels;
    private final List<Pass> passes;
    private final ByteBuffer palette;
    private final Range height;

    private PngHeightmap(ByteBuffer header, ByteBuffer palette, Range height) throws IOException {
        this.palette = palette;
        this.height = height;
        width = header.getInt();
        depth = header.getInt();
        bits = header.get();
        colorType = header.get();
        int methods = header.getShort();
        int interlace = header.get();
        passes = interlace == 0 ? PLAIN : ADAM7;
        channels = switch (colorType) {
            case 0, INDEXED -> 1;
            case 4 -> 2;
            case 2 -> 3;
            case 6 -> 4;
            default -> 0;
        };
        boolean validBits =
                Integer.bitCount(bits) == 1 && bits <= (colorType == INDEXED ? 8 : 16) && (bits >= 8 || channels == 1);
        if (channels == 0 || !validBits || methods != 0 || interlace >>> 1 != 0 || width < 1 || depth < 1) {
            throw new IOException("is damaged: its header is not valid");
        }
        if ((long) width * depth > MAX_PIXELS || Math.max(width, depth) > MAX_SIDE) {
            throw new IOException("is too large at " + width + " x " + depth + " pixels; the limit is 4097 x 4097");
        }
    }

    /** Black is {@code height.min()} and white {@code height.max()}. */
    public static Heights read(String path, byte[] bytes, Range height, ReadBudget budget) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        if (bytes.length < Long.BYTES || file.getLong() != SIGNATURE) {
            throw OtherFormats.refusal(path, "is not a PNG image");
        }
        try {
            ByteBuffer header = ByteBuffer.allocate(0);
            ByteBuffer palette = ByteBuffer.allocate(0);
            var compressed = new ByteArrayOutputStream();
            for (String type = ""; !type.equals("IEND"); ) {
                int start = file.position() + 8;
                int length = file.getInt();
                type = checkedChunkType(file, length);
                switch (type) {
                    case "IHDR" -> header = file.slice(start, length);
                    case "PLTE" -> palette = file.slice(start, length);
                    case "IDAT" -> compressed.write(bytes, start, length);
                    default -> {}
                }
            }
            var image = new PngHeightmap(header, palette, height);
            long pixels = (long) image.width * image.depth;
            budget.reserve(2 * pixels + 2L * bytes.length);
            budget.spend(4 * pixels);
            return image.decode(compressed.toByteArray());
        } catch (BufferUnderflowException | EOFException e) {
            throw new IOException("is truncated", e);
        } catch (ZipException e) {
            throw new IOException("is damaged: " + e.getMessage(), e);
        }
    }

    /** Steps over a chunk's type, data and checksum. */
    private static String checkedChunkType(ByteBuffer file, int length) throws IOException {
        if (length < 0 || length > file.remaining() - 8) {
            throw new EOFException();
        }
        ByteBuffer chunk = file.slice(file.position(), 4 + length);
        String type = StandardCharsets.US_ASCII.decode(chunk.slice(0, 4)).toString();
        var checksum = new CRC32();
        checksum.update(chunk);
        if (file.position(file.position() + 4 + length).getInt() != (int) checksum.getValue()) {
            throw new IOException("is damaged: a checksum does not match");
        }
        return type;
    }

    private Heights decode(byte[] compressed) throws IOException {
        byte[] columns = new byte[width * depth];
        try (var in = new DataInputStream(new InflaterInputStream(new ByteArrayInputStream(compressed)))) {
            for (Pass pass : passes) {
                int pixels = (width - pass.x() + pass.stepX() - 1) / pass.stepX();
                byte[] above = new byte[(pixels * channels * bits + 7) / 8];
                for (int z = pass.y(); z < depth && pixels > 0; z += pass.stepY()) {
                    byte[] row = nextRow(in, above);
                    for (int i = 0; i < pixels; i++) {
                        columns[z * width + pass.x() + i * pass.stepX()] = (byte) heightOf(row, i);
                    }
                    above = row;
                }
            }
        }
        return new Heights(width, depth, height.min(), columns);
    }

    private byte[] nextRow(DataInputStream in, byte[] above) throws IOException {
        int filter = in.readUnsignedByte();
        byte[] row = new byte[above.length];
        in.readFully(row);
        int step = Math.max(1, channels * bits / 8);
        for (int i = 0; i < row.length; i++) {
            int left = i < step ? 0 : row[i - step] & 0xFF;
            int up = above[i] & 0xFF;
            int predicted = switch (filter) {
                case 0 -> 0;
                case 1 -> left;
                case 2 -> up;
                case 3 -> (left + up) / 2;
                case 4 -> paeth(left, up, i < step ? 0 : above[i - step] & 0xFF);
                default -> throw new IOException("is damaged: " + filter + " is not a PNG filter");
            };
            row[i] = (byte) (row[i] + predicted);
        }
        return row;
    }

    private static int paeth(int left, int up, int corner) {
        int fromLeft = Math.abs(up - corner);
        int fromUp = Math.abs(left - corner);
        int fromCorner = Math.abs(left + up - 2 * corner);
        return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
    }

    private int heightOf(byte[] row, int pixel) throws IOException {
        int first = pixel * channels;
        int value = sample(row, first);
        int white = (1 << bits) - 1;
        if (colorType == INDEXED) {
            int at = 3 * value;
            if (at + 3 > palette.limit()) {
                throw new IOException("is damaged: color " + value + " is not in its palette");
            }
            value = (palette.get(at) & 0xFF) + (palette.get(at + 1) & 0xFF) + (palette.get(at + 2) & 0xFF);
            white = 3 * 255;
        } else if (channels >= 3) {
            value += sample(row, first + 1) + sample(row, first + 2);
            white *= 3;
        }
        return height.min() + (value * (height.max() - height.min()) + white / 2) / white;
    }

    private int sample(byte[] row, int index) {
        if (bits == 16) {
            return (row[2 * index] & 0xFF) << 8 | (row[2 * index + 1] & 0xFF);
        }
        int bit = index * bits;
        return (row[bit / 8] >> (8 - bits - bit % 8)) & ((1 << bits) - 1);
    }
}
