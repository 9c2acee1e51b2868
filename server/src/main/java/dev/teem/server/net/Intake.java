package dev.teem.server.net;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that one connection's input may take. A message needs room twice: while its bytes arrive, and as parsed
 * objects until it is <i>finished</i>. Each connection has a little of both for itself, so that ordinary traffic never
 * waits. For more it takes turns with the others of its {@link Pool}. Event loop only, unless a method says otherwise.
 */
final class Intake {
    /** About how much heap a parsed message takes, besides its own bytes. */
    static final int MESSAGE_OVERHEAD_BYTES = 256;

    static final int PLAYER_UNFINISHED_BYTES = 4 * Bounds.PLAYER_MESSAGE_BYTES;

    /**
     * What the hosts share, or what all other connections share.
     *
     * @param messageBytes the size limit of a message
     * @param ownBytes what a connection may use without drawing on the budgets
     * @param unfinishedBytes reading from a connection pauses while its unfinished messages take this much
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

        static Pool forHosts(Limits limits) {
            return new Pool(
                    Bounds.HOST_MESSAGE_BYTES,
                    64 << 10,
                    limits.input().unfinishedBytes(),
                    limits.shared().hostBytes());
        }

        static Pool forPlayers(Limits limits) {
            return new Pool(
                    Bounds.PLAYER_MESSAGE_BYTES,
                    Bounds.HELLO_MESSAGE_BYTES,
                    PLAYER_UNFINISHED_BYTES,
                    limits.shared().playerBytes());
        }
    }

    private final int maxUnfinishedMessages;
    private final Runnable wake;
    private final AtomicInteger unfinishedMessages = new AtomicInteger();
    private final AtomicLong unfinishedBytes = new AtomicLong();
    private Pool pool;
    private int messageBytes = Bounds.HELLO_MESSAGE_BYTES;
    private boolean largeMessageArriving;
    private boolean hasRoomForLargeMessage;

    /** The task is run, on any thread, when a turn that this connection waits for has come. */
    Intake(Limits.Input limits, Pool beforeHello, Runnable wake) {
        this.maxUnfinishedMessages = limits.unfinishedMessages();
        this.pool = beforeHello;
        this.wake = wake;
    }

    /** Call it before any message has been started. */
    void admit(Pool ofRole) {
        pool = ofRole;
        messageBytes = pool.messageBytes;
    }

    int messageBytes() {
        return messageBytes;
    }

    /** Notes the length of the message that is arriving, as far as it is known. */
    void expect(long length) {
        largeMessageArriving = length > pool.ownBytes;
    }

    void arrived() {
        if (largeMessageArriving) {
            largeMessageArriving = false;
            pool.arriving.leaveLine(wake);
        }
    }

    /**
     * Whether there is room for the rest of the message that is arriving. A WebSocket's fragments do not tell their
     * total, so a large message reserves the size limit.
     */
    boolean tryReserveArriving() {
        if (largeMessageArriving && !hasRoomForLargeMessage) {
            hasRoomForLargeMessage = pool.arriving.tryTake(messageBytes, wake);
            return hasRoomForLargeMessage;
        }
        return true;
    }

    /** Call it when every message that has arrived whole has been parsed. */
    void releaseArrived() {
        if (hasRoomForLargeMessage && !largeMessageArriving) {
            hasRoomForLargeMessage = false;
            pool.arriving.release(messageBytes);
        }
    }

    /** Starts a message that takes this much heap once it is parsed, or returns false if it must wait its turn. */
    boolean tryStart(int bytes) {
        if (unfinishedBytes.get() + bytes <= pool.ownBytes) {
            start(bytes);
            return true;
        } else if (pool.parsed.tryTake(bytes, wake)) {
            count(1, bytes);
            return true;
        }
        return false;
    }

    /** Starts a message without waiting. Any thread. */
    void start(int bytes) {
        pool.parsed.take(bytes);
        count(1, bytes);
    }

    /** Any thread. */
    void finish(int bytes) {
        count(-1, -bytes);
        pool.parsed.release(bytes);
    }

    private void count(int messages, int bytes) {
        unfinishedMessages.addAndGet(messages);
        unfinishedBytes.addAndGet(bytes);
    }

    boolean hasUnfinished() {
        return unfinishedMessages.get() > 0;
    }

    boolean isFull() {
        return unfinishedMessages.get() >= maxUnfinishedMessages || unfinishedBytes.get() >= pool.unfinishedBytes;
    }

    /** Gives up its places in line, since it has no use for a turn at present. */
    void stopWaiting() {
        pool.arriving.leaveLine(wake);
        stopWaitingToParse();
    }

    void stopWaitingToParse() {
        pool.parsed.leaveLine(wake);
    }

    void close() {
        stopWaiting();
        largeMessageArriving = false;
        releaseArrived();
    }
}
