package dev.teem.server.admin;

import io.netty.channel.Channel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.util.LinkedHashSet;
import java.util.Set;

/** Bounds the admin port's connections, and the answers that they have not read yet. Any thread may call any method. */
@SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a displaced socket to close.
final class Connections {
    static final int MAX_UNREAD_BYTES = 16 << 20;

    /** Answers up to this size are always sent, so that health checks go on working. */
    private static final int SMALL_ANSWER_BYTES = 32 << 10;

    private final int maxConnections;
    private final ChannelGroup open = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);

    /** The connections whose request has not come, or whose answer is unread, with the longest wait first. */
    private final Set<Channel> awaitingClient = new LinkedHashSet<>();

    private long unreadBytes;

    Connections(int maxConnections) {
        this.maxConnections = maxConnections;
    }

    /** At the maximum, the connection that has kept the server waiting longest makes way. False if there is none. */
    synchronized boolean admit(Channel channel) {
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

    /** Whether an answer of this size may be sent now. */
    synchronized boolean hasRoomFor(int bytes) {
        return bytes <= SMALL_ANSWER_BYTES || unreadBytes < MAX_UNREAD_BYTES;
    }

    synchronized void addUnread(int bytes) {
        unreadBytes += bytes;
    }

    void closeAll() {
        open.close().awaitUninterruptibly(500);
    }
}
