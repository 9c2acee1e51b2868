package dev.teem.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Generates fuzz inputs by mutating seeds at random, without coverage feedback. The sequence is the same on every run.
 */
final class SeedMutator {
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+");
    private static final List<String> NUMBERS =
            List.of("0", "-1", "255", "0.001", "4000000", "2147483647", "-2147483648", "9223372036854775807", "1e308");
    private static final byte[] BYTES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF};

    private final List<byte[]> seeds;
    private final Random random = new Random(1);

    SeedMutator(List<byte[]> seeds) {
        this.seeds = seeds;
    }

    byte[] next() {
        byte[] input = anySeed();
        for (int left = 1 + random.nextInt(2); left > 0 && input.length > 0; left--) {
            input = change(input);
        }
        return input;
    }

    private byte[] anySeed() {
        return seeds.get(random.nextInt(seeds.size()));
    }

    private byte[] change(byte[] input) {
        int at = random.nextInt(input.length);
        return switch (random.nextInt(6)) {
            case 0 -> replace(input, at, at + 1, (byte) (input[at] ^ (1 << random.nextInt(8))));
            case 1 -> replace(input, at, at + 1, BYTES[random.nextInt(BYTES.length)]);
            case 2 -> replace(input, at, Math.min(input.length, at + 1 + random.nextInt(16)));
            case 3 -> replace(input, at, at, pieceOf(anySeed()));
            case 4 -> Arrays.copyOf(input, at);
            default -> withExtremeNumber(input, at);
        };
    }

    private byte[] pieceOf(byte[] seed) {
        int from = random.nextInt(seed.length);
        return Arrays.copyOfRange(seed, from, Math.min(seed.length, from + 1 + random.nextInt(16)));
    }

    private byte[] withExtremeNumber(byte[] input, int from) {
        var number = NUMBER.matcher(new String(input, ISO_8859_1));
        byte[] extreme = NUMBERS.get(random.nextInt(NUMBERS.size())).getBytes(ISO_8859_1);
        return number.find(from) ? replace(input, number.start(), number.end(), extreme) : input;
    }

    private static byte[] replace(byte[] input, int from, int to, byte... with) {
        return ByteBuffer.allocate(input.length - (to - from) + with.length)
                .put(input, 0, from)
                .put(with)
                .put(input, to, input.length - to)
                .array();
    }
}
