package dev.teem.content;

/**
 * A kind of material that fills a cell of terrain, such as stone or water.
 *
 * @param light the light level that the block gives off, 0 to 15
 * @param rgb the block's color on the map, as 0xRRGGBB
 * @param swimmable whether creatures may enter this liquid; any other liquid is a wall to them
 * @param walkable whether creatures may spawn and step on top of the block
 */
public record Block(
        String name,
        boolean solid,
        boolean opaque,
        boolean liquid,
        boolean climbable,
        int light,
        int rgb,
        boolean swimmable,
        boolean walkable) {
    public static final Block AIR = new Block("air", false, false, false, false, 0, 0);

    /** Creates a block that is walkable and not swimmable. */
    public Block(String name, boolean solid, boolean opaque, boolean liquid, boolean climbable, int light, int rgb) {
        this(name, solid, opaque, liquid, climbable, light, rgb, false, true);
    }

    public Block withColor(int newRgb) {
        return new Block(name, solid, opaque, liquid, climbable, light, newRgb, swimmable, walkable);
    }
}
