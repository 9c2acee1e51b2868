package dev.teem.server.runtime;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Outbox;
import dev.teem.server.replication.Wire;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes Replies into the outbox. Tick thread only. */
final class Replies {
    private static final int REPLY_TAG = ServerMessage.REPLY_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int RESULT_TAG = Reply.RESULTS_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    private Replies() {}

    /** Each result may hold a whole inventory, so they are encoded one at a time and never built into one message. */
    static void send(
            Outbox outbox, Connection to, int requestId, long tick, @Nullable Refusal refusal, List<Result> results) {
        // A request without an id asked for no answer, but nothing is dropped at a limit in silence.
        if (requestId == 0 && !isLimit(refusal) && results.stream().noneMatch(one -> isLimit(one.refusal()))) {
            return;
        }
        var reply = Reply.newBuilder().setRequestId(requestId).setTick(tick);
        if (refusal != null) {
            reply.setFailure(Wire.failure(refusal));
        }
        byte[] head = reply.build().toByteArray();
        int length = head.length;
        var encoded = new ArrayList<byte[]>(results.size());
        for (Result result : results) {
            byte[] bytes = Wire.result(result).toByteArray();
            encoded.add(bytes);
            length += CodedOutputStream.computeByteArraySize(Reply.RESULTS_FIELD_NUMBER, bytes);
        }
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
    }

    private static boolean isLimit(@Nullable Refusal refusal) {
        return refusal != null && refusal.code() == Refusal.Code.LIMIT;
    }
}
