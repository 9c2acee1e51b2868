package dev.teem.server.net.validation;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import java.io.IOException;

/**
 * Counts the commands and values in an encoded message without parsing it, so that its heap cost is known beforehand.
 * Two bytes on the wire can become an object, so a batch of commands from a host (the studio's game logic) may take
 * thirty times its size in heap.
 */
public final class BatchPreScanner {
    /** A value is held twice: by the parsed message, and by the command that the tick runs. */
    private static final int HEAP_BYTES_PER_VALUE = 128;

    /** A packed number of one byte becomes an int. */
    private static final int HEAP_BYTES_PER_BYTE = 4;

    private static final int REQUEST_ID = ClientMessage.REQUEST_ID_FIELD_NUMBER << 3 | WireFormat.WIRETYPE_VARINT;

    private final int length;
    private int requestId;
    private int commands;
    private int values;

    public BatchPreScanner(byte[] message, int length) throws InvalidProtocolBufferException {
        this.length = length;
        CodedInputStream in = CodedInputStream.newInstance(message, 0, length);
        try {
            for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
                if (tag == REQUEST_ID) {
                    requestId = in.readUInt32();
                } else {
                    countField(in, ClientMessage.getDescriptor(), tag);
                }
            }
        } catch (IOException e) {
            throw new InvalidProtocolBufferException(e);
        }
    }

    /** No message type contains itself, so the depth of the recursion is that of the schema. */
    private void countField(CodedInputStream in, Descriptor parent, int tag) throws IOException {
        FieldDescriptor field = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
                ? parent.findFieldByNumber(WireFormat.getTagFieldNumber(tag))
                : null;
        values += field == null ? 0 : 1;
        if (field == null || field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
            in.skipField(tag);
            return;
        }
        commands += parent.equals(HostBatch.getDescriptor()) ? 1 : 0;
        int outerLimit = in.pushLimit(in.readRawVarint32());
        for (int inner = in.readTag(); inner != 0; inner = in.readTag()) {
            countField(in, field.getMessageType(), inner);
        }
        in.popLimit(outerLimit);
    }

    public int requestId() {
        return requestId;
    }

    public int commands() {
        return commands;
    }

    /** Returns the number of nested messages, map entries, strings and byte strings. */
    public int values() {
        return values;
    }

    /** Estimates the heap that the message's contents take once they are parsed. */
    public int heapBytes() {
        return HEAP_BYTES_PER_BYTE * length + HEAP_BYTES_PER_VALUE * values;
    }
}
