package dev.teem.server.net.transport;

import dev.teem.server.net.validation.ProtocolLimits;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Limits the memory that one connection's input may take. A message needs memory twice: while its bytes arrive, and as
 * parsed objects until it is <i>finished</i>, which means that the server is done with it. Each connection has a small
 * allowance of both, so that ordinary traffic never waits. For more, it queues for the shared budgets of its
 * {@link Pool}. Event loop only, unless a method says otherwise.
 */
public final class InboundLimiter {
    /** About how much heap a parsed message takes, besides its own bytes. */
    public static final int MESSAGE_OVERHEAD_BYTES = 256;

    static final int MAX_PLAYER_UNFINISHED_BYTES = 4 * ProtocolLimits.MAX_PLAYER_MESSAGE_BYTES;

    /**
     * The limits and shared budgets of one class of connections: hosts (the studio's game logic), or all others.
     *
     * @param messageBytes the size limit of a message
     * @param ownBytes what a connection may use without drawing on the shared budgets
     * @param unfinishedBytes reading from a connection pauses while its unfinished messages take this much
     * @param arriving the budget for the bytes of messages that are still arriving
     * @param parsed the budget for parsed messages that the server is not done with
     */
    record Pool(int messageBytes, int ownBytes, int unfinishedBytes, SharedBudget arriving, SharedBudget parsed) {
        Pool(int messageBytes, int ownBytes, int unfinishedBytes, long sharedBytes) {
            this(
                    messageBytes,
                    ownBytes,
                    unfinishedBytes,
                    new SharedBudget(sharedBytes / 2),
                    new SharedBudget(sharedBytes));
        }

        static Pool forHosts(GatewayLimits limits) {
            return new Pool(
                    ProtocolLimits.MAX_HOST_MESSAGE_BYTES,
                    64 << 10,
                    limits.input().unfinishedBytes(),
                    limits.shared().hostBytes());
        }

        static Pool forPlayers(GatewayLimits limits) {
            return new Pool(
                    ProtocolLimits.MAX_PLAYER_MESSAGE_BYTES,
                    ProtocolLimits.MAX_HELLO_MESSAGE_BYTES,
                    MAX_PLAYER_UNFINISHED_BYTES,
                    limits.shared().playerBytes());
        }
    }

    private final int maxUnfinishedMessages;
    private final Runnable wake;
    private final AtomicInteger unfinishedMessages = new AtomicInteger();
    private final AtomicLong unfinishedBytes = new AtomicLong();
    private Pool pool;
    private int maxMessageBytes = ProtocolLimits.MAX_HELLO_MESSAGE_BYTES;
    private boolean largeMessageArriving;
    private boolean hasRoomForLargeMessage;

    /** Creates a limiter. {@code wake} runs, on any thread, when this connection's turn at a shared budget has come. */
    InboundLimiter(GatewayLimits.Input limits, Pool beforeHello, Runnable wake) {
        this.maxUnfinishedMessages = limits.unfinishedMessages();
        this.pool = beforeHello;
        this.wake = wake;
    }

    /** Switches to the pool of the client's role. Call it before any message has been started. */
    void switchPool(Pool rolePool) {
        pool = rolePool;
        maxMessageBytes = pool.messageBytes;
    }

    int maxMessageBytes() {
        return maxMessageBytes;
    }

    /** Records the length of the arriving message, as far as it is known. */
    void onMessageLength(long length) {
        largeMessageArriving = length > pool.ownBytes;
    }

    void onMessageArrived() {
        if (largeMessageArriving) {
            largeMessageArriving = false;
            pool.arriving.removeWaiter(wake);
        }
    }

    /**
     * Reserves memory for the rest of the arriving message, or returns false if it must wait. WebSocket fragments do
     * not state their total length, so a large message reserves the full size limit.
     */
    boolean tryReserveArriving() {
        if (largeMessageArriving && !hasRoomForLargeMessage) {
            hasRoomForLargeMessage = pool.arriving.tryTake(maxMessageBytes, wake);
            return hasRoomForLargeMessage;
        }
        return true;
    }

    /** Releases the reservation for arriving bytes. Call it when every complete message has been parsed. */
    void releaseArrived() {
        if (hasRoomForLargeMessage && !largeMessageArriving) {
            hasRoomForLargeMessage = false;
            pool.arriving.release(maxMessageBytes);
        }
    }

    /**
     * Counts a message that takes this much heap once parsed as unfinished, or returns false if it must wait for the
     * shared budget.
     */
    boolean tryStart(int bytes) {
        if (unfinishedBytes.get() + bytes <= pool.ownBytes) {
            start(bytes);
            return true;
        } else if (pool.parsed.tryTake(bytes, wake)) {
            addUnfinished(1, bytes);
            return true;
        }
        return false;
    }

    /** Counts a message as unfinished without waiting for the budget. Any thread. */
    void start(int bytes) {
        pool.parsed.take(bytes);
        addUnfinished(1, bytes);
    }

    /** Any thread. */
    void finish(int bytes) {
        addUnfinished(-1, -bytes);
        pool.parsed.release(bytes);
    }

    private void addUnfinished(int messages, int bytes) {
        unfinishedMessages.addAndGet(messages);
        unfinishedBytes.addAndGet(bytes);
    }

    boolean hasUnfinished() {
        return unfinishedMessages.get() > 0;
    }

    boolean isFull() {
        return unfinishedMessages.get() >= maxUnfinishedMessages || unfinishedBytes.get() >= pool.unfinishedBytes;
    }

    /** Leaves the wait queues of both shared budgets, because the connection could not use its turn at present. */
    void stopWaiting() {
        pool.arriving.removeWaiter(wake);
        stopWaitingToParse();
    }

    void stopWaitingToParse() {
        pool.parsed.removeWaiter(wake);
    }

    void close() {
        stopWaiting();
        largeMessageArriving = false;
        releaseArrived();
    }
}
