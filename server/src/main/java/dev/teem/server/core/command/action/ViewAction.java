package dev.teem.server.core.command.action;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.sight.ViewDirection;

/**
 * Reports the player's position and view direction.
 *
 * @param seq the client's number for this report, which the server echoes in its frames
 * @param warpId the id of the latest warp (a position set by the server) that the client has seen; the report is
 *     ignored if there has been a newer warp
 */
public record ViewAction(int seq, int warpId, Position feet, ViewDirection direction) implements PlayerAction {
    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
        return Result.of(context.players.movement().applyView(onlinePlayer, seq, warpId, feet, direction));
    }
}
