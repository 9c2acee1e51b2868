package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Promote;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.PromoteCommand;
import org.jspecify.annotations.Nullable;

/** Checks a host's {@code Promote} message, and translates it to {@link PromoteCommand}. */
record PromoteHandler(Promote promote) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return null; // Only the tick can tell whether an id is valid.
    }

    @Override
    public Command toCommand() {
        return new PromoteCommand(promote.getId());
    }
}
