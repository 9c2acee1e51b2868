package dev.teem.server.core.terrain;

import dev.teem.content.Block;

/** A property of blocks by which terrain can be searched. */
public enum Matter {
    SOLID,
    OPAQUE,
    LIQUID,
    CLIMBABLE;

    public boolean isIn(Block block) {
        return switch (this) {
            case SOLID -> block.solid();
            case OPAQUE -> block.opaque();
            case LIQUID -> block.liquid();
            case CLIMBABLE -> block.climbable();
        };
    }
}
