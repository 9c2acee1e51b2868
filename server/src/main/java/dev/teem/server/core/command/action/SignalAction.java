package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Signal;

/** Sends the hosts (the studio's game logic) a game-defined message, which the server does not read. */
public record SignalAction(String topic, Bytes payload) implements PlayerAction {
    @Override
    public long heapBytes() {
        return (long) Input.PLAIN_HEAP_BYTES + payload.size();
    }

    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
        onlinePlayer.space().emitEvent(new Signal(onlinePlayer.player().id(), topic, payload));
        return Result.DONE;
    }
}
