package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.WorldServices;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers a batch of commands whose idempotency key has been used before with the results of the first run, which it
 * reads from disk. A retry changes nothing, so the later batches of its connection do not wait for it. Connections take
 * turns, and the bytes being read at one time are limited.
 */
final class BatchRetries {
    static final Refusal SAME_HASH = Refusal.refused("This key has the same hash as another one. Use a different key.");

    private static final int MAX_LOADING_BYTES = 512 << 10;
    private static final int MIN_LOAD_BYTES = 512;

    private record Retry(long session, int requestId, String key, long hash) {}

    /** A retry whose results were requested from disk on the given tick. */
    private record Loading(Retry retry, long tick) {}

    private final WorldServices services;
    private final BatchKeys keys;
    private final Budget budget;
    private final Long2ObjectLinkedOpenHashMap<ArrayDeque<Retry>> waitingBySession =
            new Long2ObjectLinkedOpenHashMap<>();
    private final Map<String, ArrayDeque<Loading>> loadingByKey = new HashMap<>();
    private long loadingBytes;
    private long lastArrivalTick = Clock.LONG_AGO;

    BatchRetries(WorldServices services, BatchKeys keys, Budget budget) {
        this.services = services;
        this.keys = keys;
        this.budget = budget;
    }

    void add(Input.Batch batch, long hash) {
        keys.pin(hash);
        waitingBySession
                .computeIfAbsent(batch.session(), unused -> new ArrayDeque<>())
                .add(new Retry(batch.session(), batch.requestId(), batch.key(), hash));
    }

    /** Drops the waiting retries of a connection that has closed. */
    void onSessionClosed(long session) {
        var retries = waitingBySession.remove(session);
        if (retries != null) {
            retries.forEach(retry -> keys.unpin(retry.hash));
        }
    }

    void requestLoads() {
        if (lastArrivalTick == services.clock().now() && !budget.hasLeft()) {
            return; // Retries may have used up this tick's budget. The next tick's is left to the batches.
        }
        while (!waitingBySession.isEmpty() && loadingBytes < MAX_LOADING_BYTES) {
            var retries = waitingBySession.removeFirst();
            var retry = retries.remove();
            if (!retries.isEmpty()) {
                waitingBySession.put(retry.session, retries);
            }
            startLoad(retry);
        }
    }

    private void startLoad(Retry retry) {
        loadingByKey
                .computeIfAbsent(retry.key, unused -> new ArrayDeque<>(1))
                .add(new Loading(retry, services.clock().now()));
        loadingBytes += bytesOf(retry);
        services.loads().accept(new BatchResultsLoad(retry.key));
    }

    /** Returns the response to the oldest retry that is waiting for this load, or null if it must read again. */
    @Nullable
    CommandResponse onLoaded(Input.BatchLoaded loaded) {
        var retries = Objects.requireNonNull(loadingByKey.get(loaded.load().key()));
        var loading = retries.remove();
        var retry = loading.retry;
        if (retries.isEmpty()) {
            loadingByKey.remove(retry.key);
        }
        loadingBytes -= bytesOf(retry);
        budget.spend(CommandCosts.COMMAND + keys.resultBytes(retry.hash) / CommandCosts.BYTES_PER_STEP);
        lastArrivalTick = services.clock().now();

        var first = loaded.batch();
        if (first != null && !first.players().isEmpty() && keys.lastDeletionTick() > loading.tick) {
            // The read may or may not have seen the deletion of one of these players.
            startLoad(retry);
            return null;
        }
        keys.unpin(retry.hash);
        if (first == null) {
            return refuse(retry, Refusal.unavailable("The server cannot read this key's results at the moment."));
        } else if (!first.key().equals(retry.key)) {
            return refuse(retry, SAME_HASH);
        }
        boolean unsaved = first.tick() > services.dirtyTracker().savedTick();
        var refusal = unsaved ? services.dirtyTracker().saveRefusal() : null;
        return refusal != null
                ? refuse(retry, refusal)
                : new CommandResponse(retry.session, retry.requestId, true, null, first.results(), unsaved, true);
    }

    private static CommandResponse refuse(Retry retry, Refusal refusal) {
        return CommandResponse.immediate(retry.session, retry.requestId, true, refusal);
    }

    private int bytesOf(Retry retry) {
        return Math.max(MIN_LOAD_BYTES, keys.resultBytes(retry.hash));
    }
}
