package dev.teem.content.terrainfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.format.ReadBudget;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Reads gzipped Named Binary Tags, keeping only the numbers, byte arrays and compounds with wanted names, and every
 * number within a compound called Palette.
 */
final class Nbt {
    private static final int MAX_INFLATED_BYTES = 64 << 20;
    private static final int MAX_DEPTH = 512;
    private static final int MAX_PALETTE_CHARACTERS = 8 << 20;

    private static final int END = 0;
    private static final int BYTE = 1;
    private static final int SHORT = 2;
    private static final int INT = 3;
    private static final int LONG = 4;
    private static final int FLOAT = 5;
    private static final int DOUBLE = 6;
    private static final int BYTE_ARRAY = 7;
    private static final int STRING = 8;
    private static final int LIST = 9;
    private static final int COMPOUND = 10;
    private static final int INT_ARRAY = 11;
    private static final int LONG_ARRAY = 12;

    /** Shorts are unsigned, as schematics use them. */
    record Compound(
            Set<String> names,
            Map<String, Integer> numbers,
            Map<String, byte[]> arrays,
            Map<String, Compound> compounds) {}

    private final DataInputStream in;
    private final Set<String> wanted;
    private final ReadBudget budget;
    private long bytesRead;
    private int kept;
    private long keptCharacters;

    private Nbt(DataInputStream in, Set<String> wanted, ReadBudget budget) {
        this.budget = budget;
        this.in = in;
        this.wanted = wanted;
    }

    static Compound read(byte[] gzipped, Set<String> wanted, ReadBudget budget) throws IOException {
        try (var in =
                new DataInputStream(new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(gzipped))))) {
            if (in.readByte() != COMPOUND) {
                throw new IOException("is gzipped, but is not a Sponge schematic");
            }
            var nbt = new Nbt(in, wanted, budget);
            nbt.name();
            Compound root = nbt.compound(false, 0);
            while (in.read() >= 0) { // The checksum is tested at the end of the stream.
                nbt.count(1);
            }
            return root;
        } catch (EOFException e) {
            throw new IOException("is truncated", e);
        } catch (ZipException e) {
            throw new IOException("is damaged: " + e.getMessage(), e);
        }
    }

    private Compound compound(boolean isPalette, int depth) throws IOException {
        checkDepth(depth);
        var compound = new Compound(new HashSet<>(), new HashMap<>(), new HashMap<>(), new HashMap<>());
        for (int type = in.readByte(); type != END; type = in.readByte()) {
            String name = name();
            boolean keep = isPalette ? type == INT : wanted.contains(name);
            if (wanted.contains(name)) {
                compound.names().add(name);
            }
            if (keep && (type == SHORT || type == INT)) {
                countKept(name);
                compound.numbers().put(name, type == SHORT ? in.readUnsignedShort() : in.readInt());
            } else if (keep && type == BYTE_ARRAY) {
                int length = count(length());
                budget.reserve(length);
                byte[] array = new byte[length];
                in.readFully(array);
                compound.arrays().put(name, array);
            } else if (keep && type == COMPOUND) {
                countKept(name);
                compound.compounds().put(name, compound(name.equals("Palette"), depth + 1));
            } else {
                skip(type, depth + 1);
            }
        }
        return compound;
    }

    private void skip(int type, int depth) throws IOException {
        checkDepth(depth);
        switch (type) {
            case BYTE -> skipBytes(1);
            case SHORT -> skipBytes(2);
            case INT, FLOAT -> skipBytes(4);
            case LONG, DOUBLE -> skipBytes(8);
            case BYTE_ARRAY -> skipBytes(length());
            case INT_ARRAY -> skipBytes(4 * length());
            case LONG_ARRAY -> skipBytes(8 * length());
            case STRING -> skipString();
            case LIST -> {
                int itemType = in.readByte();
                for (long left = length(); left > 0; left--) {
                    skip(itemType, depth + 1);
                }
            }
            case COMPOUND -> {
                count(1);
                for (int inner = in.readByte(); inner != END; inner = in.readByte()) {
                    skipString();
                    skip(inner, depth + 1);
                }
            }
            default -> throw new IOException("is damaged: " + type + " is not a kind of NBT tag");
        }
    }

    private String name() throws IOException {
        int length = in.readUnsignedShort();
        count(length + 3);
        return new String(in.readNBytes(length), UTF_8);
    }

    private long length() throws IOException {
        count(4);
        return Integer.toUnsignedLong(in.readInt());
    }

    private void skipString() throws IOException {
        count(2);
        skipBytes(in.readUnsignedShort());
    }

    private void skipBytes(long bytes) throws IOException {
        in.skipNBytes(count(bytes));
    }

    /** Books bytes before they are read or room is made for them. */
    private int count(long bytes) throws IOException {
        bytesRead += bytes;
        if (bytesRead > MAX_INFLATED_BYTES) {
            throw new IOException("inflates to more than the limit of 64 MiB");
        }
        budget.spend(2 * bytes);
        return (int) bytes;
    }

    private void countKept(String name) throws IOException {
        keptCharacters += name.length();
        if (++kept > ModelFile.MAX_MATERIALS || keptCharacters > MAX_PALETTE_CHARACTERS) {
            throw new IOException("has a palette that is too large");
        }
    }

    private static void checkDepth(int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IOException("is nested deeper than " + MAX_DEPTH);
        }
    }
}
