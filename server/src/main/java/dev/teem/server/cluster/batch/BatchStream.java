package dev.teem.server.cluster.batch;

/**
 * The stream of one connection's batches to one node, which runs them in order as one session. When a batch turns out
 * to belong elsewhere, that node returns all the batches behind it. The stream then starts again with half as many, so
 * that a run of wrong guesses does not send the same batches back and forth.
 */
final class BatchStream {
    private static final int MAX_BATCHES = 1024;
    private static final int MIN_BATCHES = 16;
    private static final int MAX_BYTES = 4 << 20;

    final long node;
    /** See {@code BatchRoute}. */
    int epoch = 1;

    private int maxBatches = MAX_BATCHES;
    private int batches;
    private long bytes;

    BatchStream(long node) {
        this.node = node;
    }

    boolean hasRoom() {
        return batches < maxBatches && bytes < MAX_BYTES;
    }

    void add(QueuedBatch batch) {
        batches++;
        bytes += batch.heapBytes;
    }

    void remove(QueuedBatch batch) {
        batches--;
        bytes -= batch.heapBytes;
    }

    void onProgress() {
        maxBatches = Math.min(MAX_BATCHES, maxBatches + 1);
    }

    void restart() {
        epoch++;
        maxBatches = Math.max(MIN_BATCHES, maxBatches / 2);
    }
}
