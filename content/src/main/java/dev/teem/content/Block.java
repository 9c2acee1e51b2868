package dev.teem.content;

/**
 * A kind of voxel.
 *
 * @param light the level that it gives off, 0 to 15
 * @param rgb its color on a map, as 0xRRGGBB
 */
public record Block(String name, boolean solid, boolean opaque, boolean liquid, boolean climbable, int light, int rgb) {
    public static final Block AIR = new Block("air", false, false, false, false, 0, 0);
}
