package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;
import static dev.teem.server.net.validation.FieldChecks.position;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Teleport;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.net.mapping.ProtoMapper;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Teleport} message, with which a host (the studio's game logic) moves an entity at once, within its
 * map or to another, and translates it to {@link TeleportCommand}.
 */
record TeleportHandler(Teleport teleport) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return first(name("space", teleport.getSpace()), position("to", teleport.hasTo(), teleport.getTo()));
    }

    @Override
    public Command toCommand() {
        return new TeleportCommand(teleport.getId(), teleport.getSpace(), ProtoMapper.position(teleport.getTo()));
    }
}
