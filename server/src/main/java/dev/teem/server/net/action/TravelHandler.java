package dev.teem.server.net.action;

import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Travel;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.TravelAction;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Travel} message, with which a player asks to go to another map, and translates it to
 * {@link TravelAction}.
 */
record TravelHandler(Travel travel) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return name("space", travel.getSpace());
    }

    @Override
    public PlayerAction toAction() {
        return new TravelAction(travel.getSpace());
    }
}
