package dev.teem.server.net.action;

import dev.teem.protocol.v1.Attack;
import dev.teem.protocol.v1.Failure;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.AttackAction;
import org.jspecify.annotations.Nullable;

/**
 * Checks an {@code Attack} message, with which a player strikes an entity, and translates it to {@link AttackAction}.
 */
record AttackHandler(Attack attack) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return null; // Only the tick can tell whether an id is valid.
    }

    @Override
    public PlayerAction toAction() {
        return new AttackAction(attack.getTarget());
    }
}
