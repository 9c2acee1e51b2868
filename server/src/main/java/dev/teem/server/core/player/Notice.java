package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;

/** Something for one player's connection. */
public sealed interface Notice {
    /**
     * The player is in the world.
     *
     * @param awaitsSave whether the welcome must wait until this tick is on disk
     */
    record Welcomed(long session, Player player, boolean awaitsSave) implements Notice {}

    /** The connection is to be closed. The core has already forgotten it. */
    record Dismissed(long session, Refusal why) implements Notice {}

    /** A host has sent the player a signal. */
    record Signaled(long session, Signal signal) implements Notice {}
}
