package dev.teem.server.net.action;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.PickUp;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.PickUpAction;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code PickUp} message, with which a player takes a dropped item from the ground, and translates it to
 * {@link PickUpAction}.
 */
record PickUpHandler(PickUp pickUp) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return null; // Only the tick can tell whether an id is valid.
    }

    @Override
    public PlayerAction toAction() {
        return new PickUpAction(pickUp.getDrop());
    }
}
