package dev.teem.server.net.request;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.action.PlayerActionHandlers;
import dev.teem.server.net.action.SubscribeHandler;
import dev.teem.server.net.host.HostBatches;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Translates a request that has passed the {@link RequestValidator} to an input of the tick. */
public final class RequestTranslator {
    private RequestTranslator() {}

    /** Translates a player's request that has passed its checks, and is not a Ping. */
    public static Input.Request toPlayerRequest(long session, ClientMessage message) {
        var handler = Objects.requireNonNull(PlayerActionHandlers.of(message));
        return new Input.Request(session, message.getRequestId(), handler.toAction());
    }

    /**
     * Translates the checked request of a client that has no avatar. A Subscribe becomes a batch of one command.
     *
     * @param requestId the id that the tick's response will carry
     * @param refused the refusal of each command that must not run, by its index in the batch
     */
    public static Input.Batch toBatch(
            long session, int requestId, ClientMessage message, Map<Integer, Refusal> refused) {
        if (!message.hasSubscribe()) {
            var batch = message.getHost();
            return new Input.Batch(
                    session, requestId, batch.getKey(), batch.getAtomic(), HostBatches.toCommands(batch, refused));
        }
        Refusal refusal = refused.get(0);
        Command watch = refusal == null
                ? new SubscribeHandler(message.getSubscribe()).toWatchCommand()
                : new Command.Precomputed(Result.of(refusal));
        return new Input.Batch(session, requestId, "", List.of(watch));
    }
}
