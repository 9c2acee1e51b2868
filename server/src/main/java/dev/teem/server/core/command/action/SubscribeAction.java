package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.OnlinePlayer;

/** Replaces the player's subscription. The radius is 1 to 3 regions, and the terrain radius is 0 to 12 chunks. */
public record SubscribeAction(int radius, int terrainRadius) implements PlayerAction {
    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
        context.players.avatars().subscribe(onlinePlayer, radius, terrainRadius);
        return Result.DONE;
    }
}
