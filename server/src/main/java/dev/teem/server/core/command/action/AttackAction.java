package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.OnlinePlayer;

/** Attacks an entity. The attack is resolved in this tick's combat phase. */
public record AttackAction(long target) implements PlayerAction {
    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
        var attack = onlinePlayer
                .space()
                .systems()
                .combat()
                .attack(onlinePlayer.avatar(), ActionChecks.requireEntityInSpace(onlinePlayer, target));
        return () -> {
            if (attack.changedSavedState()) {
                context.setAwaitsSave(true);
            }
            return Result.of(attack.refusal());
        };
    }
}
