package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import org.jspecify.annotations.Nullable;

/**
 * Checks and translates one command from a host (the game's own logic, connected as a client). Each kind of command has
 * one handler, which wraps its Protobuf message. {@link HostCommandHandlers} picks the handler.
 */
interface HostCommandHandler {
    /**
     * Returns why the command is invalid, or null if it is valid. This runs on a network thread, so it cannot look at
     * the world.
     */
    @Nullable
    Failure check();

    /** Translates a command that has passed {@link #check}. The result depends on nothing but the message. */
    Command toCommand();

    /** Returns how many terrain cells a valid command edits. The result is a double because it may not fit a long. */
    default double editedCells() {
        return 0;
    }
}
