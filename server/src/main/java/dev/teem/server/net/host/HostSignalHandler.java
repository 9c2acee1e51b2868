package dev.teem.server.net.host;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SignalCommand;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.player.Signal;
import dev.teem.server.net.validation.FieldChecks;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Signal} message, with which a host (the studio's game logic) sends a message of the game's own to one
 * player's client, and translates it to {@link SignalCommand}.
 */
record HostSignalHandler(dev.teem.protocol.v1.Signal signal) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        return FieldChecks.signal(signal);
    }

    @Override
    public Command toCommand() {
        return new SignalCommand(new Signal(
                signal.getPlayer(),
                signal.getTopic(),
                new Bytes(signal.getPayload().toByteArray())));
    }
}
