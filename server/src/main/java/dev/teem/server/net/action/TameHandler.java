package dev.teem.server.net.action;

import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Tame;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.action.TameAction;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code Tame} message, with which a player makes a creature their pet, and translates it to
 * {@link TameAction}.
 */
record TameHandler(Tame tame) implements PlayerActionHandler {
    @Override
    public @Nullable Failure check() {
        return name("name", tame.getName());
    }

    @Override
    public PlayerAction toAction() {
        return new TameAction(tame.getCreature(), tame.getName());
    }
}
