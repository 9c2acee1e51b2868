package dev.teem.server.core.command;

import dev.teem.server.core.player.PendingTransfer;
import org.jspecify.annotations.Nullable;

/** The result of a player's request to travel, which is known when the player arrives or is refused. */
public record TravelResult(PendingTransfer transfer, CommandContext context) implements PendingResult {
    @Override
    public @Nullable Result result() {
        context.setAwaitsSave(transfer.refusal() == null && !transfer.isSaved());
        return transfer.isFinished() ? Result.of(transfer.refusal()) : null;
    }

    @Override
    public boolean isAnsweredElsewhere() {
        return transfer.isHandedOver();
    }
}
