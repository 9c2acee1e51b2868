package dev.teem.content.format;

/**
 * Limits the memory and the work that one reading of a world's content may use. Readers charge an estimate before they
 * allocate or loop, so content that is too large is refused with an error instead of exhausting the heap.
 */
public final class ReadBudget {
    /** One unit is about the cost of inflating one byte or visiting one cell of a schematic. */
    public static final long MAX_WORK = 4_000_000_000L;

    /**
     * Thrown when the budget is used up, which ends the whole reading. The message is worded to follow the name of the
     * file that was being read.
     */
    public static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exceeded(String message) {
            super(message, null, false, false);
        }
    }

    private final long maxBytes;
    private long reservedBytes;
    private long work;

    public ReadBudget(long maxBytes) {
        this.maxBytes = Math.max(0, maxBytes);
    }

    public long reservedBytes() {
        return reservedBytes;
    }

    public long freeBytes() {
        return maxBytes - reservedBytes;
    }

    /** Checks that so many more bytes would fit, without reserving them. */
    public void requireRoom(long bytes) {
        if (bytes > freeBytes()) {
            throw outOfMemory();
        }
    }

    public Exceeded outOfMemory() {
        return new Exceeded("takes the content past the limit of " + (maxBytes >> 20)
                + " MiB that the Java heap leaves for reading it; make the content smaller, or raise -Xmx");
    }

    public void reserve(long bytes) {
        requireRoom(bytes);
        reservedBytes += bytes;
    }

    public void release(long bytes) {
        reservedBytes -= bytes;
    }

    /** Charges the work of decoding a terrain file. */
    public void chargeWork(long units) {
        work += units;
        if (work > MAX_WORK) {
            throw new Exceeded("takes the decoding of terrain files past the limit of " + MAX_WORK
                    + " steps; a file is decoded again for each different 'blocks', 'block' or 'height'");
        }
    }
}
