package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.CommandCosts;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.OnlinePlayer;

/** Picks up a drop that is within reach, even if a creature has claimed it, unless it is locked to others. */
public record PickUpAction(long drop) implements PlayerAction {
    @Override
    public boolean isBudgeted() {
        return true;
    }

    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
        var entity = ActionChecks.requireEntityInReach(onlinePlayer, drop);
        var drops = onlinePlayer.space().systems().drops();
        if (!drops.liesOnGround(entity)) {
            throw new RefusalException("The " + entity + " is not a drop that lies on the ground.");
        }
        RefusalException.throwIfPresent(drops.lockRefusal(entity, onlinePlayer.avatar()));
        context.beginSavedChange();
        context.charge(CommandCosts.ENTITY
                + CommandCosts.ofCopy(onlinePlayer.player().inventory().items()));
        return Result.of(drops.deliver(
                entity, onlinePlayer.avatar(), onlinePlayer.player().id()));
    }
}
