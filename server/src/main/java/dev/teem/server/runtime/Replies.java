package dev.teem.server.runtime;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Outbox;
import dev.teem.server.net.validation.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Encodes {@code Reply} messages into the clients' {@link Outbox}. A small batch (a list of commands from the studio's
 * game logic) can have a very large reply, since each result may hold a whole inventory. Replies to batches are
 * therefore queued, and connections take turns under a budget of bytes for each flush. Tick thread only.
 */
final class Replies {
    private static final int REPLY_TAG = ServerMessage.REPLY_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int RESULT_TAG = Reply.RESULTS_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    static final int BYTES_PER_FLUSH = 4 << 20;

    /**
     * A reply that waits for its turn.
     *
     * @param sent runs once the reply has been written, or dropped because its connection has closed
     */
    private record QueuedReply(
            ClientConnection to,
            int requestId,
            long tick,
            @Nullable Refusal refusal,
            List<Result> results,
            Runnable sent) {}

    private final Outbox outbox;

    /** Each connection's replies in order. The connection whose turn is next comes first. */
    private final Map<ClientConnection, ArrayDeque<QueuedReply>> waiting = new LinkedHashMap<>();

    Replies(Outbox outbox) {
        this.outbox = outbox;
    }

    /** Writes the reply to a player's request at once. */
    void send(ClientConnection to, int requestId, long tick, @Nullable Refusal refusal) {
        write(to, requestId, tick, refusal, List.of());
    }

    /** Queues the reply to a batch or a watch request, for {@link #writeDue} to write. */
    void enqueue(
            ClientConnection to,
            int requestId,
            long tick,
            @Nullable Refusal refusal,
            List<Result> results,
            Runnable sent) {
        waiting.computeIfAbsent(to, unused -> new ArrayDeque<>())
                .add(new QueuedReply(to, requestId, tick, refusal, results, sent));
    }

    /**
     * Writes queued replies until the byte budget is spent. The replies of a connection that is behind on its reading
     * stay queued.
     */
    void writeDue() {
        long bytesLeft = BYTES_PER_FLUSH;
        for (ClientConnection to : List.copyOf(waiting.keySet())) {
            if (to.isOpen() && (bytesLeft <= 0 || to.isBehind())) {
                continue;
            }
            var replies = Objects.requireNonNull(waiting.remove(to));
            while (!replies.isEmpty() && (bytesLeft > 0 || !to.isOpen())) {
                QueuedReply next = replies.remove();
                bytesLeft -= write(next.to, next.requestId, next.tick, next.refusal, next.results);
                next.sent.run();
            }
            if (!replies.isEmpty()) {
                waiting.put(to, replies);
            }
        }
    }

    /** Returns the reply's size. Results are encoded one at a time, and never built into one message. */
    private int write(ClientConnection to, int requestId, long tick, @Nullable Refusal refusal, List<Result> results) {
        if (!to.isOpen()) {
            return 0;
        }

        if (requestId == 0
                && !isAlwaysReported(refusal)
                && results.stream().noneMatch(result -> isAlwaysReported(result.refusal()))) {
            return 0;
        }
        var reply = Reply.newBuilder().setRequestId(requestId).setTick(tick);
        if (refusal != null) {
            reply.setFailure(ProtoMapper.failure(refusal));
        }
        int length = 0;
        var encoded = new ArrayList<byte[]>(results.size());
        for (Result result : results) {
            byte[] bytes = ProtoMapper.result(result).toByteArray();
            encoded.add(bytes);
            length += CodedOutputStream.computeByteArraySize(Reply.RESULTS_FIELD_NUMBER, bytes);
        }
        byte[] head = reply.build().toByteArray();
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
