package dev.teem.content.terrainfile;

import dev.teem.content.Heightmap;
import dev.teem.content.Range;
import dev.teem.content.format.ReadBudget;
import java.awt.Rectangle;
import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;

/**
 * Decodes a PNG of any color type and bit depth as a heightmap. The image's x is the world's x and its y is the world's
 * z, and a color counts as the mean of its channels. ImageIO decodes the pixels. It does not test checksums, so the
 * chunks are checked here first.
 */
public final class PngHeightmap {
    private static final long SIGNATURE = 0x89504E470D0A1A0AL;
    private static final int MAX_PIXELS = 4097 * 4097;
    private static final int MAX_SIDE = 65_536;
    private static final int INDEXED = 3;
    private static final int COLOR_FLAG = 2;
    private static final int ALPHA_FLAG = 4;

    /** A larger image is decoded in strips of rows, since it can take eight bytes a pixel. */
    private static final int MAX_STRIP_BYTES = 40 << 20;

    private final int width;
    private final int depth;
    private final int bits;
    private final int colorType;
    private final int colorChannels;
    private final ByteBuffer palette;
    private final Range height;

    private PngHeightmap(ByteBuffer header, ByteBuffer palette, Range height) throws IOException {
        this.palette = palette;
        this.height = height;
        width = header.getInt();
        depth = header.getInt();
        bits = header.get();
        colorType = header.get();
        colorChannels = colorType != INDEXED && (colorType & COLOR_FLAG) != 0 ? 3 : 1;
        if (width < 1 || depth < 1 || bits < 1 || bits > 16) {
            throw new IOException("is damaged: its header is not valid");
        }
        if ((long) width * depth > MAX_PIXELS || Math.max(width, depth) > MAX_SIDE) {
            throw new IOException("is too large at " + width + " x " + depth + " pixels; the limit is 4097 x 4097");
        }
    }

    /** Decodes the image. Black becomes {@code height.min()} and white becomes {@code height.max()}. */
    public static Heightmap read(String path, byte[] bytes, Range height, ReadBudget budget) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        if (bytes.length < Long.BYTES || file.getLong() != SIGNATURE) {
            throw UnsupportedFormats.refusal(path, "is not a PNG image");
        }
        budget.reserve(2L * bytes.length);
        try {
            ByteBuffer header = ByteBuffer.allocate(0);
            ByteBuffer palette = ByteBuffer.allocate(0);
            // ImageIO gets only the chunks that hold pixels, since it rescales samples when there is a transparent
            // color.
            var essential = new ByteArrayOutputStream(bytes.length);
            essential.write(bytes, 0, Long.BYTES);
            for (String type = ""; !type.equals("IEND"); ) {
                int start = file.position();
                int length = file.getInt();
                type = checkedChunkType(file, length);
                if (type.equals("IHDR") != (start == Long.BYTES)) {
                    throw new IOException("is damaged: it must have one header, at its start");
                }
                switch (type) {
                    case "IHDR" -> header = file.slice(start + 8, length);
                    case "PLTE" -> palette = file.slice(start + 8, length);
                    case "IDAT", "IEND" -> {}
                    default -> {
                        continue;
                    }
                }
                essential.write(bytes, start, file.position() - start);
            }
            return new PngHeightmap(header, palette, height).decode(essential.toByteArray(), budget);
        } catch (BufferUnderflowException | EOFException e) {
            throw new IOException("is truncated", e);
        }
    }

    /** Steps over a chunk's type, data and checksum, verifies the checksum and returns the type. */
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

    private Heightmap decode(byte[] png, ReadBudget budget) throws IOException {
        long pixels = (long) width * depth;
        int rowBytes = width * (colorChannels + ((colorType & ALPHA_FLAG) != 0 ? 1 : 0)) * (bits > 8 ? 2 : 1);
        int stripRows = Math.min(depth, MAX_STRIP_BYTES / rowBytes);
        budget.reserve(2 * pixels + (long) stripRows * rowBytes);
        budget.chargeWork(4 * pixels);
        byte[] columns = new byte[width * depth];
        for (int top = 0; top < depth; top += stripRows) {
            budget.chargeWork((long) rowBytes * depth); // Every strip inflates the whole image.
            Raster strip = strip(png, new Rectangle(0, top, width, Math.min(stripRows, depth - top)));
            int[] row = new int[width * strip.getNumBands()];
            for (int z = 0; z < strip.getHeight(); z++) {
                strip.getPixels(0, z, width, 1, row);
                for (int x = 0; x < width; x++) {
                    columns[(top + z) * width + x] = (byte) heightOf(row, x * strip.getNumBands());
                }
            }
        }
        return new Heightmap(width, depth, height.min(), columns);
    }

    private static Raster strip(byte[] png, Rectangle region) throws IOException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("png").next();
        // ImageIO's default stream would cache to a temporary file, and the server's file system may be read-only.
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(png))) {
            reader.setInput(in, true, true);
            ImageReadParam param = reader.getDefaultReadParam();
            param.setSourceRegion(region);
            return reader.read(0, param).getRaster();
        } catch (IIOException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new IOException(
                    cause instanceof EOFException ? "is truncated" : "is damaged: " + cause.getMessage(), e);
        } finally {
            reader.dispose();
        }
    }

    /** Returns the height of the pixel whose samples start at {@code first}. */
    private int heightOf(int[] samples, int first) throws IOException {
        int value = samples[first];
        int white = (1 << bits) - 1;
        if (colorType == INDEXED) {
            int at = 3 * value;
            if (at + 3 > palette.limit()) {
                throw new IOException("is damaged: color " + value + " is not in its palette");
            }
            value = (palette.get(at) & 0xFF) + (palette.get(at + 1) & 0xFF) + (palette.get(at + 2) & 0xFF);
            white = 3 * 255;
        } else if (colorChannels == 3) {
            value += samples[first + 1] + samples[first + 2];
            white *= 3;
        }
        return height.min() + (value * (height.max() - height.min()) + white / 2) / white;
    }
}
