package dev.teem.server.core.terrain;

import dev.teem.content.Block;

/** A boolean property of blocks by which terrain can be queried. Each chunk keeps a bit mask for each flag. */
public enum BlockFlag {
    SOLID(0),
    OPAQUE(1),
    LIQUID(2),
    CLIMBABLE(3),
    SWIMMABLE(4),
    /** A liquid that no creature enters. */
    UNSWIMMABLE(5),
    /** A solid block that no creature steps on. */
    UNWALKABLE(6);

    private final int bit;

    BlockFlag(int bitIndex) {
        bit = 1 << bitIndex;
    }

    int bit() {
        return bit;
    }

    /** Returns whether this flag is in a set of flags from {@link Terrain#flagsOfColumns}. */
    public boolean isIn(int flags) {
        return (flags & bit()) != 0;
    }

    public boolean isSetOn(Block block) {
        return switch (this) {
            case SOLID -> block.solid();
            case OPAQUE -> block.opaque();
            case LIQUID -> block.liquid();
            case CLIMBABLE -> block.climbable();
            case SWIMMABLE -> block.swimmable();
            case UNSWIMMABLE -> block.liquid() && !block.swimmable();
            case UNWALKABLE -> block.solid() && !block.walkable();
        };
    }
}
