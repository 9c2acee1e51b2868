package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Remove;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.RemoveCommand;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Remove} message, with which a host (the studio's game logic) takes a creature or a dropped item out
 * of the world, and translates it to {@link RemoveCommand}.
 */
record RemoveHandler(Remove remove) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return null; // Only the tick can tell whether an id is valid.
    }

    @Override
    public Command toCommand() {
        return new RemoveCommand(remove.getId());
    }
}
