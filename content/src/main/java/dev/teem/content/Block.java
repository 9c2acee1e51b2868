package dev.teem.content;

/**
 * A kind of material that fills a cell of terrain, such as stone or water.
 *
 * @param light the light level that the block gives off, 0 to 15
 * @param rgb the block's color on the map, as 0xRRGGBB
 */
public record Block(String name, boolean solid, boolean opaque, boolean liquid, boolean climbable, int light, int rgb) {
    public static final Block AIR = new Block("air", false, false, false, false, 0, 0);
}
