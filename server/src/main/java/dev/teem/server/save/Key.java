package dev.teem.server.save;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.player.Account;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The key of a record in the key-value store, or a prefix of such keys. Keys compare in the store's order. A name is
 * preceded by its length, so that no name is a prefix of another. A number is big-endian with its sign bit flipped, so
 * that numbers sort correctly.
 */
final class Key implements Comparable<Key> {
    private static final Key ROOT = new Key(new byte[0]);

    static final Key FOUNDATION = ROOT.tag('F');
    static final Key WORLD = ROOT.tag('W');
    static final Key SYSTEMS = ROOT.tag('Y');
    static final Key HOLDINGS = ROOT.tag('H');
    static final Key BATCHES = ROOT.tag('R');
    static final Key BATCH_KEYS = ROOT.tag('K');
    static final Key PLAYERS = ROOT.tag('P');
    static final Key ACCOUNTS = ROOT.tag('A');
    static final Key SPACES = ROOT.tag('S');

    private final byte[] bytes;

    Key(byte[] bytes) {
        this.bytes = bytes;
    }

    static Key account(Account account) {
        return ACCOUNTS.tag(account.guest() ? 'g' : 't').name(account.subject());
    }

    static Key batch(String key) {
        return BATCHES.id(SavedBatchKey.hashOf(key));
    }

    /** Returns the prefix of all records of a space. */
    static Key space(String space) {
        return SPACES.name(space);
    }

    static Key making(String space) {
        return space(space).tag('m');
    }

    static Key spawners(String space) {
        return space(space).tag('s');
    }

    static Key buildings(String space) {
        return space(space).tag('b');
    }

    static Key creatures(String space) {
        return space(space).tag('c');
    }

    static Key columns(String space) {
        return space(space).tag('v');
    }

    static Key column(String space, int columnX, int columnZ) {
        return columns(space).square(columnX, columnZ);
    }

    /** Returns the prefix of the markers that {@link EditedTiles} reads. */
    static Key tiles(String space) {
        return space(space).tag('t');
    }

    Key name(String name) {
        byte[] text = name.getBytes(UTF_8);
        return new Key(
                grown(Integer.BYTES + text.length).putInt(text.length).put(text).array());
    }

    Key id(long id) {
        return new Key(grown(Long.BYTES).putLong(id ^ Long.MIN_VALUE).array());
    }

    Key square(int x, int z) {
        return new Key(grown(2 * Integer.BYTES)
                .putInt(x ^ Integer.MIN_VALUE)
                .putInt(z ^ Integer.MIN_VALUE)
                .array());
    }

    private Key tag(char tag) {
        return new Key(grown(1).put((byte) tag).array());
    }

    private ByteBuffer grown(int extraBytes) {
        return ByteBuffer.allocate(bytes.length + extraBytes).put(bytes);
    }

    boolean startsWith(Key prefix) {
        int length = prefix.bytes.length;
        return bytes.length >= length && Arrays.equals(bytes, 0, length, prefix.bytes, 0, length);
    }

    /** Returns the backing array, which the caller must not change. */
    byte[] bytes() {
        return bytes;
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Returns the key with letters, digits and hyphens unchanged, and other bytes percent-encoded as in a URL. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (byte each : bytes) {
            if (each > 0 && (Character.isLetterOrDigit(each) || each == '-')) {
                text.append((char) each);
            } else {
                text.append('%').append(HexFormat.of().toHexDigits(each));
            }
        }
        return text.toString();
    }
}
