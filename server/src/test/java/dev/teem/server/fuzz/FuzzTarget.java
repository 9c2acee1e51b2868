package dev.teem.server.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Feeds fuzz inputs to one parser. The result must depend on the input alone, so that a finding can be reproduced. */
public interface FuzzTarget {
    /** Returns valid inputs, from which the fuzzer starts. */
    List<byte[]> seeds() throws Exception;

    /**
     * Returns true if the input is accepted, and false if it is refused in the documented way. Any exception is a
     * finding.
     */
    boolean accepts(byte[] input) throws Exception;

    /** Builds an input whose first byte tells the target how to interpret the rest. */
    static byte[] tagged(int tag, byte[] rest) {
        return ByteBuffer.allocate(1 + rest.length).put((byte) tag).put(rest).array();
    }

    /**
     * Compresses with gzip. A fuzzer cannot produce valid compressed data, so targets compress their input themselves.
     */
    static byte[] zip(byte[] bytes) throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(zipped)) {
            out.write(bytes);
        }
        return zipped.toByteArray();
    }

    static int tagOf(byte[] input) {
        return input.length == 0 ? 0 : input[0] & 0xFF;
    }

    static byte[] restOf(byte[] input) {
        return Arrays.copyOfRange(input, Math.min(1, input.length), input.length);
    }
}
