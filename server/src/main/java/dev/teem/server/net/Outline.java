package dev.teem.server.net;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A host batch, counted without being parsed. Two bytes on the wire make a command, so parsing one that is going to be
 * refused could take twenty times its size in heap.
 */
record Outline(int requestId, int commands) {
    private static final int WORTH_COUNTING_BYTES = 4096;
    private static final int REQUEST_ID = ClientMessage.REQUEST_ID_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_VARINT;
    private static final int BATCH = ClientMessage.HOST_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;
    private static final int COMMAND = HostBatch.COMMANDS_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_LENGTH_DELIMITED;

    /** Null if the message is small or holds no command. */
    static @Nullable Outline ofLargeBatch(byte[] message, int length) throws InvalidProtocolBufferException {
        if (length < WORTH_COUNTING_BYTES) {
            return null;
        }
        CodedInputStream in = CodedInputStream.newInstance(message, 0, length);
        int requestId = 0;
        int commands = 0;
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                switch (tag) {
                    case REQUEST_ID -> requestId = in.readUInt32();
                    case BATCH -> commands += countCommands(in);
                    default -> in.skipField(tag);
                }
            }
        } catch (IOException e) {
            throw new InvalidProtocolBufferException(e);
        }
        return commands == 0 ? null : new Outline(requestId, commands);
    }

    private static int countCommands(CodedInputStream in) throws IOException {
        int outerLimit = in.pushLimit(in.readRawVarint32());
        int commands = 0;
        for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
            commands += tag == COMMAND ? 1 : 0;
            in.skipField(tag);
        }
        in.popLimit(outerLimit);
        return commands;
    }
}
