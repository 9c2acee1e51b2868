package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.OnlinePlayer;

/**
 * Replaces the player's subscription, which is the part of the world around the avatar that the client is sent.
 *
 * @param radius for entities, 1 to 3 regions of 64 blocks
 * @param terrainRadius for terrain, 0 to 12 chunks of 16 blocks; 0 sends no terrain
 */
public record SubscribeAction(int radius, int terrainRadius) implements PlayerAction {
    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
        context.players.avatars().subscribe(onlinePlayer, radius, terrainRadius);
        return Result.DONE;
    }
}
