package dev.teem.server.admin.http;

import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Limits the number of open connections on the admin port, and the bytes of responses that their clients have not read
 * yet. Any thread may call any method.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a displaced socket to close.
public final class AdminConnectionLimiter {
    public static final int MAX_UNREAD_BYTES = 16 << 20;

    /** Responses up to this size are always sent, so that health checks keep working. */
    private static final int SMALL_RESPONSE_BYTES = 32 << 10;

    private final int maxConnections;
    private final ChannelGroup open = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);

    /**
     * The connections on which the server is waiting for the client to send a request or read a response, longest wait
     * first.
     */
    private final Set<Channel> awaitingClient = new LinkedHashSet<>();

    private long unreadBytes;

    public AdminConnectionLimiter(int maxConnections) {
        this.maxConnections = maxConnections;
    }

    /**
     * Registers a new connection. At the limit, closes the connection that has kept the server waiting longest to make
     * room. Returns false if the limit is reached and no connection is waiting on its client.
     */
    public synchronized boolean admit(Channel channel) {
        if (open.size() >= maxConnections) {
            if (awaitingClient.isEmpty()) {
                return false;
            }
            Channel oldest = awaitingClient.iterator().next();
            awaitingClient.remove(oldest);
            open.remove(oldest);
            oldest.close();
        }
        open.add(channel);
        return true;
    }

    synchronized void setAwaitingClient(Channel channel, boolean awaiting) {
        awaitingClient.remove(channel);
        if (awaiting && open.contains(channel)) {
            awaitingClient.add(channel);
        }
    }

    /** Returns whether a response of this size may be sent now. */
    synchronized boolean hasRoomFor(int bytes) {
        return bytes <= SMALL_RESPONSE_BYTES || unreadBytes < MAX_UNREAD_BYTES;
    }

    synchronized void addUnread(int bytes) {
        unreadBytes += bytes;
    }

    public void closeAll() {
        open.close().awaitUninterruptibly(500);
    }
}
