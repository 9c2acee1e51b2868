package dev.teem.server.core.player;

import dev.teem.server.core.base.Position;

/** The server put a player somewhere. Views that name an earlier warp are ignored. */
public record Warp(int id, String space, Position feet, Cause cause) {
    /** Why it did. */
    public enum Cause {
        JOINED,
        TRAVELED,
        REVIVED,
        TELEPORTED,
        CORRECTED
    }
}
