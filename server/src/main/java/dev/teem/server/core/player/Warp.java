package dev.teem.server.core.player;

import dev.teem.server.core.base.Position;

/**
 * Records that the server has put a player at a position. Each warp has a new id, and client moves that carry an
 * earlier id are ignored.
 */
public record Warp(int id, String space, Position feet, Cause cause) {
    /** Why the player was warped. */
    public enum Cause {
        JOINED,
        TRAVELED,
        REVIVED,
        TELEPORTED,
        CORRECTED
    }
}
