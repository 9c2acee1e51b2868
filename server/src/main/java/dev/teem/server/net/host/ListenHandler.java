package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Result;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a {@code Listen} message, with which a host (the studio's game logic) asks for the world's events, in a
 * batch of commands. Listening affects only the connection, so the tick has nothing to do.
 */
record ListenHandler() implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return null;
    }

    @Override
    public Command toCommand() {
        return new Command.Precomputed(Result.DONE);
    }
}
