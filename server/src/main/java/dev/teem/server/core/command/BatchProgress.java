package dev.teem.server.core.command;

/**
 * What a node must know of a used batch key before it reads the results. It is also part of the key under which
 * those results are cached, so a batch that has run further is read again.
 *
 * @param tick when the batch began
 * @param remaining how many commands have not run yet
 * @param resultBytes the approximate size of the results on the wire
 * @param hasPrivateResults whether deleting a player may change the results
 */
public record BatchProgress(long tick, int remaining, int resultBytes, boolean hasPrivateResults) {
    /** Summarizes a batch whose private results are in their places. */
    public static BatchProgress of(SavedBatch batch) {
        return new BatchProgress(
                batch.tick(),
                batch.remaining(),
                Result.wireBytes(batch.results()),
                !batch.players().isEmpty());
    }
}
