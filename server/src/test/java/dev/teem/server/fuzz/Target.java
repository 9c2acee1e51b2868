package dev.teem.server.fuzz;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** A parser under test. What it does with an input depends on that input alone, so a finding can be repeated. */
public interface Target {
    /** Inputs that it accepts. */
    List<byte[]> seeds() throws Exception;

    /** True if the input is accepted, false if it is refused in the documented way. Whatever is thrown is a finding. */
    boolean accepts(byte[] input) throws Exception;

    /** An input whose first byte tells the target what the rest is. */
    static byte[] tagged(int tag, byte[] rest) {
        return ByteBuffer.allocate(1 + rest.length).put((byte) tag).put(rest).array();
    }

    /** A fuzzer cannot get past compression, so a target does that for it. */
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
