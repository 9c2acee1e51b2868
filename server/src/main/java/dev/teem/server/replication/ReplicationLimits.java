package dev.teem.server.replication;

/**
 * Limits on the memory that replication (sending the world's changes to clients) may use.
 *
 * @param eventBytes the size of the newest events that are kept for hosts (the studio's game logic), after any of
 *     which a host can resume; a listening host may lag by twice as much
 * @param snapshotBytes once one tick has encoded this much full entity state for clients that subscribe to new
 *     regions, further such clients wait
 * @param chunkCacheBytes the cache of encoded chunks, including the chunks that it keeps alive
 * @param waitingSignalBytes the queued signals (game-defined messages) of all players who cannot be sent them yet
 * @param watchedRegions the regions that all clients without an avatar watch together, each of which takes up to 80
 *     bytes
 */
public record ReplicationLimits(
        long eventBytes, long snapshotBytes, long chunkCacheBytes, long waitingSignalBytes, long watchedRegions) {
    public static final ReplicationLimits DEFAULT = forHeap(Runtime.getRuntime().maxMemory());

    public static ReplicationLimits forHeap(long heapBytes) {
        long mebibytes = Math.max(128, heapBytes >> 20);
        long sixteenth = Math.min(64, mebibytes / 16) << 20;
        return new ReplicationLimits(sixteenth, sixteenth, sixteenth, (mebibytes / 32) << 20, mebibytes * 512);
    }
}
