package dev.teem.content.terrainfile;

import dev.teem.content.format.ReadBudget;
import java.io.DataInput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * An input for the NBT library that charges a {@link ReadBudget} for the tags that the library builds. The library
 * limits only the bytes that it reads, and one byte of input can become a tag of more than a hundred bytes.
 */
final class MeteredNbtInput implements DataInput {
    /** The library holds each array twice for a moment. */
    static final int MEMORY_PER_BYTE = 2;

    private static final int MEMORY_PER_TAG = 160;
    private static final int WORK_PER_TAG = 64;

    private final DataInput in;
    private final ReadBudget budget;
    private boolean afterByte;

    MeteredNbtInput(DataInput in, ReadBudget budget) {
        this.in = in;
        this.budget = budget;
    }

    private void charge(long bytes) {
        afterByte = false;
        budget.reserve(MEMORY_PER_BYTE * bytes);
        budget.chargeWork(2 * bytes);
    }

    private void chargeTags(long count) {
        budget.reserve(MEMORY_PER_TAG * count);
        budget.chargeWork(WORK_PER_TAG * count);
    }

    /**
     * Every tag in a compound has a name, which is read here. Writers outside Java use standard UTF-8, whose emoji
     * {@link DataInput#readUTF} would refuse.
     */
    @Override
    public String readUTF() throws IOException {
        byte[] text = new byte[readUnsignedShort()];
        readFully(text);
        chargeTags(1);
        return new String(text, StandardCharsets.UTF_8);
    }

    @Override
    public byte readByte() throws IOException {
        charge(1);
        afterByte = true;
        return in.readByte();
    }

    /** In NBT, an int follows a single byte only in the header of a list: the type of its tags, then their number. */
    @Override
    public int readInt() throws IOException {
        int number = in.readInt();
        if (afterByte) {
            chargeTags(Math.max(0, number));
        }
        charge(Integer.BYTES);
        return number;
    }

    @Override
    public void readFully(byte[] bytes) throws IOException {
        readFully(bytes, 0, bytes.length);
    }

    @Override
    public void readFully(byte[] bytes, int offset, int length) throws IOException {
        charge(length);
        in.readFully(bytes, offset, length);
    }

    @Override
    public int skipBytes(int count) throws IOException {
        charge(count);
        return in.skipBytes(count);
    }

    @Override
    public boolean readBoolean() throws IOException {
        charge(1);
        return in.readBoolean();
    }

    @Override
    public int readUnsignedByte() throws IOException {
        charge(1);
        return in.readUnsignedByte();
    }

    @Override
    public short readShort() throws IOException {
        charge(Short.BYTES);
        return in.readShort();
    }

    @Override
    public int readUnsignedShort() throws IOException {
        charge(Short.BYTES);
        return in.readUnsignedShort();
    }

    @Override
    public char readChar() throws IOException {
        charge(Character.BYTES);
        return in.readChar();
    }

    @Override
    public long readLong() throws IOException {
        charge(Long.BYTES);
        return in.readLong();
    }

    @Override
    public float readFloat() throws IOException {
        charge(Float.BYTES);
        return in.readFloat();
    }

    @Override
    public double readDouble() throws IOException {
        charge(Double.BYTES);
        return in.readDouble();
    }

    @Override
    public String readLine() {
        throw new UnsupportedOperationException("NBT has no lines");
    }
}
