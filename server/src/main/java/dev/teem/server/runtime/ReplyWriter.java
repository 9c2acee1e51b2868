package dev.teem.server.runtime;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Outbox;
import dev.teem.server.net.validation.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Encodes {@code Reply} messages into the clients' {@link Outbox}. A small batch (a list of commands from the studio's
 * game logic) can have a very large reply, since each result may hold a whole inventory. Replies to batches are
 * therefore queued, and connections take turns under a budget of bytes for each flush. A queued reply keeps the
 * values that its batch has read in memory, so a connection that does not read them has its further batches paused. Tick thread only.
 */
final class ReplyWriter {
    private static final int REPLY_TAG = ServerMessage.REPLY_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int RESULT_TAG = Reply.RESULTS_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    static final int BYTES_PER_FLUSH = 4 << 20;

    /** A connection's batches pause while its queued replies hold this many bytes of values, such as data. */
    static final int PAUSE_VALUE_BYTES = 1 << 20;
    /** The limit for all connections that are behind on their reading. Over it, the one with the most is closed. */
    static final int MAX_UNREAD_VALUE_BYTES = 24 << 20;

    /**
     * A reply that waits for its turn.
     *
     * @param sent runs once the reply has been written, or dropped because its connection has closed
     */
    private record QueuedReply(Reply head, List<Result> results, long valueBytes, Runnable sent) {}

    /** One connection's replies, in order. */
    private static final class ReplyQueue {
        final ArrayDeque<QueuedReply> replies = new ArrayDeque<>();
        long valueBytes;
    }

    private final Outbox outbox;
    /** The connection whose turn is next comes first. */
    private final Map<ClientConnection, ReplyQueue> waiting = new LinkedHashMap<>();

    private final Set<ClientConnection> paused = new LinkedHashSet<>();

    ReplyWriter(Outbox outbox) {
        this.outbox = outbox;
    }

    /** Writes the reply to a player's request at once. */
    void send(ClientConnection to, int requestId, long tick, @Nullable Refusal refusal) {
        if (requestId != 0 || isAlwaysReported(refusal)) {
            write(to, headOf(requestId, tick, refusal).build(), List.of());
        }
    }

    /** Queues the reply to a batch or a watch request, for {@link #writeDue} to write. */
    void enqueue(
            ClientConnection to,
            int requestId,
            long tick,
            CommandResponse response,
            List<Result> results,
            Runnable sent) {
        if (requestId == 0
                && !isAlwaysReported(response.refusal())
                && results.stream().noneMatch(result -> isAlwaysReported(result.refusal()))) {
            sent.run();
            return;
        }
        var head = headOf(requestId, tick, response.refusal()).setReplayed(response.replayed());
        long valueBytes = 0;
        for (Result result : results) {
            valueBytes += result.value() == null ? 0 : result.value().wireBytes();
        }
        var queue = waiting.computeIfAbsent(to, unused -> new ReplyQueue());
        queue.replies.add(new QueuedReply(head.build(), results, valueBytes, sent));
        queue.valueBytes += valueBytes;
    }

    private static Reply.Builder headOf(int requestId, long tick, @Nullable Refusal refusal) {
        var head = Reply.newBuilder().setRequestId(requestId).setTick(tick);
        return refusal == null ? head : head.setFailure(ProtoMapper.failure(refusal));
    }

    /** Adds the inputs that pause or resume the batches of connections, according to the values that wait for them. */
    void drainTo(List<Input> inputs) {
        for (var connections = paused.iterator(); connections.hasNext(); ) {
            var connection = connections.next();
            if (valueBytesFor(connection) < PAUSE_VALUE_BYTES) {
                connections.remove();
                inputs.add(new Input.RepliesUnread(connection.id(), false));
            }
        }
        waiting.forEach((connection, queue) -> {
            if (queue.valueBytes >= PAUSE_VALUE_BYTES && paused.add(connection)) {
                inputs.add(new Input.RepliesUnread(connection.id(), true));
            }
        });
    }

    private long valueBytesFor(ClientConnection connection) {
        var queue = waiting.get(connection);
        return queue == null ? 0 : queue.valueBytes;
    }

    /**
     * Writes queued replies until the byte budget is spent. The replies of a connection that is behind on its reading
     * stay queued.
     */
    void writeDue() {
        long bytesLeft = BYTES_PER_FLUSH;
        long unreadValueBytes = 0;
        for (ClientConnection to : List.copyOf(waiting.keySet())) {
            if (to.isOpen() && (bytesLeft <= 0 || to.isBehind())) {
                unreadValueBytes += to.isBehind() ? valueBytesFor(to) : 0;
                continue;
            }
            var queue = Objects.requireNonNull(waiting.remove(to));
            while (!queue.replies.isEmpty() && (bytesLeft > 0 || !to.isOpen())) {
                QueuedReply next = queue.replies.remove();
                queue.valueBytes -= next.valueBytes;
                bytesLeft -= write(to, next.head, next.results);
                next.sent.run();
            }
            if (!queue.replies.isEmpty()) {
                waiting.put(to, queue);
            }
        }
        if (unreadValueBytes > MAX_UNREAD_VALUE_BYTES) {
            closeFurthestBehind();
        }
    }

    private void closeFurthestBehind() {
        var why = Refusal.limit("The replies that wait for hosts to read them are over the limit of "
                + (MAX_UNREAD_VALUE_BYTES >> 20) + " MiB, and this host has the most.");
        waiting.keySet().stream()
                .filter(ClientConnection::isBehind)
                .max(Comparator.comparingLong(this::valueBytesFor))
                .ifPresent(connection -> connection.close(ProtoMapper.failure(why), Disconnect.SLOW));
    }

    /** Returns the reply's size. Results are encoded one at a time, and never built into one message. */
    private int write(ClientConnection to, Reply reply, List<Result> results) {
        if (!to.isOpen()) {
            return 0;
        }
        int length = 0;
        var encoded = new ArrayList<byte[]>(results.size());
        for (Result result : results) {
            byte[] bytes = ProtoMapper.result(result).toByteArray();
            encoded.add(bytes);
            length += CodedOutputStream.computeByteArraySize(Reply.RESULTS_FIELD_NUMBER, bytes);
        }
        byte[] head = reply.toByteArray();
        length += head.length;
        outbox.begin(
                to,
                CodedOutputStream.computeUInt32SizeNoTag(REPLY_TAG)
                        + CodedOutputStream.computeUInt32SizeNoTag(length)
                        + length);
        outbox.appendVarint(REPLY_TAG);
        outbox.appendVarint(length);
        outbox.append(head, 0, head.length);
        for (byte[] bytes : encoded) {
            outbox.appendVarint(RESULT_TAG);
            outbox.appendVarint(bytes.length);
            outbox.append(bytes, 0, bytes.length);
        }
        return length;
    }

    private static boolean isAlwaysReported(@Nullable Refusal refusal) {
        return refusal != null && Failures.isAlwaysReported(ProtoMapper.code(refusal.code()));
    }
}
