package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.key;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Found;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.FoundHoldingCommand;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Found} message, with which a host (the studio's game logic) founds a settlement for a player, and
 * translates it to {@link FoundHoldingCommand}.
 */
record FoundHandler(Found found) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return key("system", found.getSystem());
    }

    @Override
    public Command toCommand() {
        return new FoundHoldingCommand(found.getPlayer(), found.getSystem());
    }
}
