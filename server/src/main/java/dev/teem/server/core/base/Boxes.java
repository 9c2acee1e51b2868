package dev.teem.server.core.base;

import dev.teem.content.Box;
import dev.teem.content.Cell;

/** Helpers that expand a cell or a box by a margin in blocks. */
public final class Boxes {
    private Boxes() {}

    public static Box around(Cell middle, int blocks) {
        return grown(new Box(middle, middle), blocks);
    }

    public static Box grown(Box box, int blocks) {
        return new Box(
                new Cell(
                        box.min().x() - blocks,
                        box.min().y() - blocks,
                        box.min().z() - blocks),
                new Cell(
                        box.max().x() + blocks,
                        box.max().y() + blocks,
                        box.max().z() + blocks));
    }
}
