package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeightmapTest {
    private static final int[] TYPES = {
        BufferedImage.TYPE_BYTE_GRAY,
        BufferedImage.TYPE_USHORT_GRAY,
        BufferedImage.TYPE_BYTE_BINARY,
        BufferedImage.TYPE_INT_RGB,
        BufferedImage.TYPE_INT_ARGB,
        BufferedImage.TYPE_BYTE_INDEXED
    };

    static byte[] gray(int width, int height) throws IOException {
        return png(new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY), false);
    }

    /** Black, at eight bytes a pixel. */
    static byte[] deepColor(int width, int height) throws IOException {
        return png(width, height, 16, 6, new byte[0], new byte[(1 + 8 * width) * height]);
    }

    private static byte[] png(BufferedImage image, boolean interlaced) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var writer = ImageIO.getImageWritersByFormatName("png").next();
        var settings = writer.getDefaultWriteParam();
        settings.setProgressiveMode(interlaced ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
        return bytes.toByteArray();
    }

    private static Map<String, byte[]> world(byte[] png) {
        var files = ContentFixtures.files(
                "spaces: {a: {terrain: {heightmap: {file: h.png, at: [-5, 7], height: {min: 40, max: 240}, ground: grass}}}}");
        files.put("h.png", png);
        return files;
    }

    private static TerrainDefinition.HeightmapBase read(byte[] png) throws ContentException {
        return (TerrainDefinition.HeightmapBase) ContentFixtures.READER
                .read(world(png))
                .spaces()
                .get("a")
                .terrain()
                .base();
    }

    @Test
    void everyKindOfImageRunsFromMinAtBlackToMaxAtWhite() throws Exception {
        var random = new Random(5);
        for (int round = 0; round < 60; round++) {
            var image = new BufferedImage(1 + random.nextInt(20), 1 + random.nextInt(20), TYPES[round % TYPES.length]);
            int pixels = image.getWidth() * image.getHeight();
            for (int i = 0; i < pixels; i++) {
                image.setRGB(i % image.getWidth(), i / image.getWidth(), random.nextInt());
            }

            var map = read(png(image, random.nextBoolean()));

            for (int i = 0; i < pixels; i++) {
                int x = i % image.getWidth();
                int z = i / image.getWidth();
                assertThat(map.heightAt(x - 5, z + 7)).isEqualTo(40 + Math.round(200 * brightness(image, x, z)));
            }
            assertThat(map.heightAt(-6, 7)).isEqualTo(40);
        }
    }

    private static double brightness(BufferedImage image, int x, int z) {
        if (image.getColorModel().getNumComponents() == 1) {
            return image.getRaster().getSample(x, z, 0)
                    / (double) ((1 << image.getColorModel().getPixelSize()) - 1);
        }
        int rgb = image.getRGB(x, z);
        return ((rgb >> 16 & 255) + (rgb >> 8 & 255) + (rgb & 255)) / 765.0;
    }

    /** One row of two pixels: black, and then the given samples. Index 1 of the palette is a third of white. */
    @ParameterizedTest
    @CsvSource({
        "0, 1, 40, 240",
        "0, 2, 10, 107",
        "0, 4, 05, 107",
        "0, 8, 0055, 107",
        "0, 16, 000000a4, 41",
        "2, 8, 0000000000ff, 107",
        "2, 16, 000000000000ffff00000000, 107",
        "3, 1, 40, 107",
        "3, 2, 10, 107",
        "3, 4, 01, 107",
        "3, 8, 0001, 107",
        "4, 8, 00ff5500, 107",
        "4, 16, 0000ffff55550000, 107",
        "6, 8, 000000ff00ff0000, 107",
        "6, 16, 000000000000ffff0000ffff00000000, 107"
    })
    void everyColorTypeAndBitDepthIsRead(int colorType, int bits, String samples, int height) throws Exception {
        byte[] palette = colorType == 3 ? new byte[] {0, 0, 0, 0, -1, 0} : new byte[0];

        var map = read(png(2, 1, bits, colorType, palette, HexFormat.of().parseHex("00" + samples)));

        assertThat(map.heightAt(-5, 7)).isEqualTo(40);
        assertThat(map.heightAt(-4, 7)).isEqualTo(height);
    }

    @Test
    void anImageThatIsDecodedInStripsKeepsItsRowsInPlace() throws Exception {
        int side = 2400;
        int rowBytes = 1 + 8 * side;
        byte[] rows = new byte[rowBytes * side];
        for (int z = 0; z < side; z++) {
            Arrays.fill(rows, z * rowBytes + 1 + 8 * z, z * rowBytes + 9 + 8 * z, (byte) 255);
        }

        var map = read(png(side, side, 16, 6, new byte[0], rows));

        assertThat(IntStream.range(0, side).map(i -> map.heightAt(i - 5, i + 7)))
                .containsOnly(240);
        assertThat(IntStream.range(1, side).map(i -> map.heightAt(i - 6, i + 7)))
                .containsOnly(40);
    }

    /** The JDK filters only some images, so these rows are written out: none, sub, up, average and Paeth. */
    @Test
    void everyRowFilterIsUndone() throws Exception {
        byte[] rows = {0, 51, 102, 1, 102, 51, 2, 51, 51, 3, -76, -51, 4, 51, 51};

        var map = read(png(2, 5, rows));

        assertThat(IntStream.range(0, 10).map(i -> map.heightAt(i % 2 - 5, i / 2 + 7)))
                .containsExactly(80, 120, 120, 160, 160, 200, 40, 80, 80, 120);
    }

    @Test
    void aBadImageIsAFaultThatNamesTheFileAndCause() throws Exception {
        byte[] whole = gray(9, 9);
        for (int length = 8; length < whole.length; length++) {
            assertThat(ContentFixtures.errorsIn(world(Arrays.copyOf(whole, length))))
                    .containsExactly("more.yaml:1:42: 'h.png' is truncated");
        }
        byte[] twoHeaders = ByteBuffer.allocate(whole.length + 25)
                .put(whole, 0, 33)
                .put(whole, 8, whole.length - 8)
                .array();
        assertThat(ContentFixtures.errorsIn(world(twoHeaders)))
                .singleElement()
                .asString()
                .contains("one header");
        whole[45]++;
        assertThat(ContentFixtures.errorsIn(world(whole)))
                .singleElement()
                .asString()
                .contains("checksum");
        assertThat(ContentFixtures.errorsIn(world("GIF89a...".getBytes(UTF_8))))
                .singleElement()
                .asString()
                .contains("not a PNG");
        assertThat(ContentFixtures.errorsIn(world(png(60_000, 60_000, new byte[9]))))
                .singleElement()
                .asString()
                .contains("too large");
        assertThat(ContentFixtures.errorsIn(world(png(9, 9, new byte[9]))))
                .singleElement()
                .asString()
                .contains("truncated");
    }

    /** An 8-bit gray image from its filtered rows. */
    private static byte[] png(int width, int height, byte[] rows) throws IOException {
        return png(width, height, 8, 0, new byte[0], rows);
    }

    private static byte[] png(int width, int height, int bits, int colorType, byte[] palette, byte[] rows)
            throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var out = new DeflaterOutputStream(compressed)) {
            out.write(rows);
        }
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeLong(0x89504E470D0A1A0AL);
        chunk(
                out,
                "IHDR",
                ByteBuffer.allocate(13)
                        .putInt(width)
                        .putInt(height)
                        .put((byte) bits)
                        .put((byte) colorType)
                        .array());
        if (palette.length > 0) {
            chunk(out, "PLTE", palette);
        }
        chunk(out, "IDAT", compressed.toByteArray());
        chunk(out, "IEND", new byte[0]);
        return bytes.toByteArray();
    }

    private static void chunk(DataOutputStream out, String type, byte[] data) throws IOException {
        byte[] typed = ByteBuffer.allocate(4 + data.length)
                .put(type.getBytes(UTF_8))
                .put(data)
                .array();
        var checksum = new CRC32();
        checksum.update(typed);
        out.writeInt(data.length);
        out.write(typed);
        out.writeInt((int) checksum.getValue());
    }
}
