package dev.teem.server.net.action;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Signal;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.SignalAction;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.net.validation.FieldChecks;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Signal} message, with which a player sends a message of the game's own to the studio's game logic,
 * and translates it to {@link SignalAction}.
 */
record PlayerSignalHandler(Signal signal) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return FieldChecks.signal(signal);
    }

    @Override
    public PlayerAction toAction() {
        return new SignalAction(signal.getTopic(), new Bytes(signal.getPayload().toByteArray()));
    }
}
