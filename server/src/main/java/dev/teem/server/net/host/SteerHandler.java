package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.position;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Steer;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SteerCommand;
import dev.teem.server.net.mapping.ProtoMapper;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Steer} message, with which a host (the studio's game logic) orders a creature to walk somewhere, and
 * translates it to {@link SteerCommand}.
 */
record SteerHandler(Steer steer) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return steer.hasTo() ? position("to", true, steer.getTo()) : null;
    }

    @Override
    public Command toCommand() {
        return new SteerCommand(
                steer.getId(), steer.hasTo() ? ProtoMapper.position(steer.getTo()) : null, steer.getFollow());
    }
}
