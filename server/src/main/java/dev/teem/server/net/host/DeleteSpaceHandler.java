package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.requiredName;

import dev.teem.protocol.v1.DeleteSpace;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.DeleteSpaceCommand;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code DeleteSpace} message, with which a host (the studio's game logic) deletes a map that it made earlier,
 * with everything in it, and translates it to {@link DeleteSpaceCommand}.
 */
record DeleteSpaceHandler(DeleteSpace delete) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return requiredName("name", delete.getName());
    }

    @Override
    public Command toCommand() {
        return new DeleteSpaceCommand(delete.getName());
    }
}
