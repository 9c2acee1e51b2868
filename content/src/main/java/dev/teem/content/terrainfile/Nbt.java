package dev.teem.content.terrainfile;

import dev.teem.content.format.ReadBudget;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import net.kyori.adventure.nbt.BinaryTagIO;
import net.kyori.adventure.nbt.CompoundBinaryTag;

/**
 * Reads gzipped Named Binary Tags (NBT), the container format of Sponge schematics, within a {@link ReadBudget}. It
 * rewords the NBT library's failures as messages about the file.
 */
final class Nbt {
    private static final int MAX_INFLATED_BYTES = 64 << 20;
    private static final String TOO_LARGE = "inflates to more than the limit of 64 MiB";

    private Nbt() {}

    static CompoundBinaryTag read(byte[] gzipped, ReadBudget budget) throws IOException {
        // The library makes room for an array before it reads it, so its own limit has to keep that within the budget.
        long limit = Math.min(MAX_INFLATED_BYTES, budget.freeBytes() / MeteredNbtInput.MEMORY_PER_BYTE + 1);
        try (var in =
                new DataInputStream(new BufferedInputStream(new GZIPInputStream(new ByteArrayInputStream(gzipped))))) {
            CompoundBinaryTag root = BinaryTagIO.reader(limit).read(new MeteredNbtInput(in, budget));
            budget.chargeWork(in.skipBytes(MAX_INFLATED_BYTES));
            // The checksum is tested at the end of the stream.
            if (in.read() >= 0) {
                throw new IOException(TOO_LARGE);
            }
            return root;
        } catch (EOFException e) {
            throw new IOException("is truncated", e);
        } catch (ZipException | IllegalArgumentException | NegativeArraySizeException e) {
            throw new IOException("is damaged: " + e.getMessage(), e);
        } catch (IOException e) {
            String message = String.valueOf(e.getMessage());
            if (message.contains("maximum allowed size")) {
                if (limit < MAX_INFLATED_BYTES) {
                    throw budget.outOfMemory();
                }
                throw new IOException(TOO_LARGE, e);
            }
            if (message.contains("maximum depth")) {
                throw new IOException("is nested deeper than 512", e);
            }
            throw message.contains("root tag") ? new IOException("is gzipped, but is not a Sponge schematic", e) : e;
        }
    }
}
