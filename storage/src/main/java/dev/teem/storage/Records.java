package dev.teem.storage;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Saved records, for reading. A read that meets damage throws {@link StorageException}; it never returns wrong data. */
public interface Records {
    byte @Nullable [] get(byte[] key);

    /**
     * Visits each key that starts with {@code prefix}, and its value, in unsigned byte order and as of one commit. The
     * empty prefix visits all. The visitor may keep the arrays and may read, but must not commit or close.
     */
    void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor);

    /** The format that the records are in. Only an inspection or a migration sees an old one. */
    int formatVersion();

    /** A random number that the world keeps for life, through restores too. */
    int worldId();
}
