package dev.teem.content;

/** The integer coordinates of one block of terrain. The y axis points up. */
public record Cell(int x, int y, int z) {
    /** The largest absolute value that a coordinate may have. */
    public static final int MAX_COORDINATE = 4_000_000;

    public static final Cell ORIGIN = new Cell(0, 0, 0);

    /** Returns the cell that holds a point. Coordinates are rounded down, negative ones too. */
    public static Cell containing(double x, double y, double z) {
        return new Cell((int) Math.floor(x), (int) Math.floor(y), (int) Math.floor(z));
    }

    public Cell plus(int dx, int dy, int dz) {
        return new Cell(x + dx, y + dy, z + dz);
    }

    public Cell plus(Cell offset) {
        return plus(offset.x, offset.y, offset.z);
    }

    @Override
    public String toString() {
        return "[" + x + ", " + y + ", " + z + "]";
    }
}
