package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.net.transport.ClientConnection;
import java.util.List;

/** What {@link ClientSessions} leaves to the relay on a node of a cluster. Tick thread only. */
interface SessionRelay {
    /** For a world in one process, where no session is elsewhere. */
    SessionRelay NONE = new SessionRelay() {};

    /** Adds the inputs of the sessions that other nodes relay to this one. */
    default void drainTo(List<Input> inputs) {}

    /** Takes a request of a connection that has no session here. */
    default void forward(ClientConnection connection, ClientMessage request) {}

    default void onClosed(ClientConnection connection) {}

    /** Takes the sessions that a tick has moved away, once that tick's signals and responses have been handled. */
    default void beginMoves(List<SessionEvent> events) {}

    /** Takes a watch request whose space the tick has found on another node. */
    default void watchElsewhere(ClientConnection connection, ClientMessage request, long node) {}

    /** Learns how this process's tick has answered a watch request. */
    default void onWatchAnswered(ClientConnection connection, Subscribe subscribe, boolean applied) {}

    /** Runs after the clients' output has been flushed. */
    default void flush() {}
}
