package dev.teem.server.core.terrain;

import dev.teem.content.Block;

/** A boolean property of blocks by which terrain can be queried. Each chunk keeps a bit mask for each flag. */
public enum BlockFlag {
    SOLID,
    OPAQUE,
    LIQUID,
    CLIMBABLE;

    public boolean isSetOn(Block block) {
        return switch (this) {
            case SOLID -> block.solid();
            case OPAQUE -> block.opaque();
            case LIQUID -> block.liquid();
            case CLIMBABLE -> block.climbable();
        };
    }
}
