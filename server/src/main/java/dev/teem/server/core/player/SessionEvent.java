package dev.teem.server.core.player;

import dev.teem.server.core.base.Refusal;

/** An event that the tick produces for one player's connection, to be delivered by the network code. */
public sealed interface SessionEvent {
    /** Handles every kind of session event. A new kind does not compile until it is handled. */
    interface Visitor {
        void onWelcomed(Welcomed welcomed);

        void onDisconnected(Disconnected disconnected);

        void onSignaled(Signaled signaled);
    }

    void accept(Visitor visitor);

    /**
     * The player has joined and is in the world.
     *
     * @param awaitsSave whether the welcome must wait until this tick is on disk
     */
    record Welcomed(long session, Player player, boolean awaitsSave) implements SessionEvent {
        @Override
        public void accept(Visitor visitor) {
            visitor.onWelcomed(this);
        }
    }

    /** The connection must be closed. The tick has already dropped its state for the session. */
    record Disconnected(long session, Refusal why) implements SessionEvent {
        @Override
        public void accept(Visitor visitor) {
            visitor.onDisconnected(this);
        }
    }

    /** A host (the studio's game logic) has sent the player a signal, which is a game-defined message. */
    record Signaled(long session, Signal signal) implements SessionEvent {
        @Override
        public void accept(Visitor visitor) {
            visitor.onSignaled(this);
        }
    }
}
