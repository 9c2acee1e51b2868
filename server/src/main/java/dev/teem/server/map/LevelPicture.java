package dev.teem.server.map;

import dev.teem.content.TerrainDefinition.Mesh;
import dev.teem.content.mesh.TriangleMesh;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * A square of a mesh level seen from above and lit from the north-west, without what lies above a cut. The live map and
 * the report of {@code teem simulate} show it. Any thread but the tick thread may create one.
 */
public final class LevelPicture {
    /** A cut that leaves the whole level. */
    public static final int NO_CUT = TriangleMesh.MAX_COORDINATE;

    /** The longest shadow, in pixels. As many more are drawn on each side, so that shadows run on from tile to tile. */
    private static final int MARGIN = 10;

    /** A wall this many blocks high casts a shadow of one block along each axis. */
    private static final double SUN_GRADIENT = 4;

    private static final int SECTION_RGB = 0x39414D;

    private final Mesh level;
    private final int x;
    private final int z;
    private final int pixels;
    private final int span;
    private final double blocksPerPixel;
    private final LevelRaster raster;

    /** Draws the square of {@code blocks} a side whose lowest corner is at x and z. */
    public LevelPicture(Mesh level, int x, int z, int blocks, int pixels, int cut) {
        this.level = level;
        this.x = x;
        this.z = z;
        this.pixels = pixels;
        span = pixels + 2 * MARGIN;
        blocksPerPixel = (double) blocks / pixels;
        double margin = MARGIN * blocksPerPixel;
        raster = new LevelRaster(level.triangles(), x - margin, z - margin, blocksPerPixel, span, cut);
    }

    /** Returns the picture as a PNG file, which is transparent where the level has nothing. */
    public byte[] toPng() {
        var image = new BufferedImage(pixels, pixels, BufferedImage.TYPE_INT_ARGB);
        for (int v = 0; v < pixels; v++) {
            for (int u = 0; u < pixels; u++) {
                image.setRGB(u, v, colorAt(u, v));
            }
        }
        var png = new ByteArrayOutputStream();
        // ImageIO's default stream would cache to a temporary file, and the server's file system may be read-only.
        try (var out = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return png.toByteArray();
    }

    /**
     * Returns the height of the highest solid floor below the cut at a pixel, or negative infinity. Where the cut passes
     * through a solid, it returns positive infinity, since that solid hides whatever is in it or under it.
     */
    float floorAt(int u, int v) {
        int pixel = pixelAt(u, v);
        return raster.isCutThrough(pixel) ? Float.POSITIVE_INFINITY : raster.floorAt(pixel);
    }

    private int colorAt(int u, int v) {
        int pixel = pixelAt(u, v);
        int triangle = raster.triangleAt(pixel);
        double light = isPlayable(u, v) ? 1 : 0.5;
        if (raster.isCutThrough(pixel) || (triangle == LevelRaster.NOTHING && raster.isOutline(pixel))) {
            return lit(SECTION_RGB, light);
        } else if (triangle == LevelRaster.NOTHING) {
            return 0;
        }
        light *= slopeLight(triangle) * altitudeLight(pixel);
        light *= raster.isOutline(pixel) || isRim(pixel) ? 0.62 : 1 - 0.28 * shadow(pixel);
        return lit(level.triangles().block(triangle).rgb(), light);
    }

    private boolean isPlayable(int u, int v) {
        return level.bounds()
                .contains(
                        x + (int) ((u + 0.5) * blocksPerPixel),
                        level.bounds().min().y(),
                        z + (int) ((v + 0.5) * blocksPerPixel));
    }

    private double slopeLight(int triangle) {
        var mesh = level.triangles();
        double towardsSun = -(mesh.cross(triangle, 0) + 0.7 * mesh.cross(triangle, 2)) / (2 * mesh.area(triangle));
        return 1 + 0.3 * towardsSun;
    }

    /** Makes higher surfaces lighter, so that floors of one material can be told apart. */
    private double altitudeLight(int pixel) {
        var bounds = level.triangles().bounds();
        return 0.8 + 0.28 * (raster.heightAt(pixel) - bounds.minY()) / Math.max(8, bounds.sizeY());
    }

    /** Returns whether a pixel is at the foot of a ledge. */
    private boolean isRim(int pixel) {
        float highest = Math.max(
                Math.max(raster.heightAt(pixel - 1), raster.heightAt(pixel + 1)),
                Math.max(raster.heightAt(pixel - span), raster.heightAt(pixel + span)));
        return highest - raster.heightAt(pixel) > Math.max(0.25, 3 * blocksPerPixel);
    }

    private double shadow(int pixel) {
        double shadow = 0;
        for (int k = 1; k <= MARGIN; k++) {
            double above = raster.heightAt(pixel - k * (span + 1)) - raster.heightAt(pixel);
            shadow = Math.max(shadow, above - SUN_GRADIENT * k * blocksPerPixel);
        }
        return Math.min(1, shadow);
    }

    /** Returns an opaque color. The ground is a little grayer than its block, so that creatures stand out from it. */
    private static int lit(int rgb, double light) {
        double gray = 0.3 * (rgb >> 16 & 0xFF) + 0.59 * (rgb >> 8 & 0xFF) + 0.11 * (rgb & 0xFF);
        int argb = 0xFF << 24;
        for (int shift = 0; shift <= 16; shift += 8) {
            argb |= (int) Math.min(255, (0.78 * (rgb >> shift & 0xFF) + 0.22 * gray) * light) << shift;
        }
        return argb;
    }

    private int pixelAt(int u, int v) {
        return (v + MARGIN) * span + u + MARGIN;
    }
}
