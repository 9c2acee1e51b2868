package dev.teem.client;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.Listen;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.Subscribe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the client's subscription and the last event that a listening host received, and restores both after a
 * reconnection. Used only on the client's event loop.
 */
final class ResumeState {
    private final Function<ClientMessage, CompletableFuture<Reply>> server;
    private final BooleanSupplier online;
    private final Listeners listeners;
    private @Nullable Subscribe subscription;
    private boolean listening;
    private long lastSeq;

    ResumeState(Function<ClientMessage, CompletableFuture<Reply>> server, BooleanSupplier online, Listeners listeners) {
        this.server = server;
        this.online = online;
        this.listeners = listeners;
    }

    CompletableFuture<Reply> subscribe(Subscribe wanted) {
        return server.apply(ClientMessage.newBuilder().setSubscribe(wanted).build())
                .thenApply(reply -> {
                    subscription = wanted;
                    return reply;
                });
    }

    CompletableFuture<Reply> listen(long afterSeq) {
        long before = lastSeq;
        var command = HostCommand.newBuilder().setListen(Listen.newBuilder().setAfterSeq(afterSeq));
        var batch = HostBatch.newBuilder().addCommands(command);
        return server.apply(ClientMessage.newBuilder().setHost(batch).build()).thenApply(reply -> {
            Batch.requireSuccess(reply.getResultsList());
            listening = true;
            // Events may arrive before the Reply. They have then already moved lastSeq past afterSeq.
            lastSeq = lastSeq == before ? afterSeq : lastSeq;
            return reply;
        });
    }

    void deliver(HostEvent event) {
        lastSeq = event.getSeq() == 0 ? lastSeq : event.getSeq();
        listeners.notifyEach(listener -> listener.onEvent(event));
    }

    void restore() {
        if (subscription != null) {
            onRefusal(subscribe(subscription), this::reportRefusal);
        }
        if (listening && lastSeq == 0) {
            restartListening();
        } else if (listening) {
            onRefusal(listen(lastSeq), cause -> {
                if (cause.code() == Code.CODE_NOT_FOUND) {
                    restartListening();
                } else {
                    reportRefusal(cause);
                }
            });
        }
    }

    private void restartListening() {
        lastSeq = 0;
        listeners.notifyEach(ClientListener::onEventsMissed);
        onRefusal(listen(0), this::reportRefusal);
    }

    private void reportRefusal(TeemException cause) {
        listeners.notifyEach(listener -> listener.onRestoreFailed(cause));
    }

    /**
     * Runs the action if the server refuses the request. A lost connection does not count, since the next connection
     * repeats the request.
     */
    private void onRefusal(CompletableFuture<Reply> request, Consumer<TeemException> action) {
        var unused = request.whenComplete((reply, error) -> {
            Throwable cause = error instanceof CompletionException ? error.getCause() : error;
            if (cause instanceof TeemException refusal && online.getAsBoolean()) {
                action.accept(refusal);
            }
        });
    }
}
