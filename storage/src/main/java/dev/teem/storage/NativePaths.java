package dev.teem.storage;

import java.nio.file.Path;

/**
 * Checks the paths that reach RocksDB. Its Java binding passes them in JNI's modified UTF-8, which spells a character
 * above U+FFFF differently from the file system, so RocksDB would look for another file.
 */
final class NativePaths {
    private NativePaths() {}

    /** Refuses a path that RocksDB cannot be given. Call it before creating anything there. */
    static void check(Path path) {
        int[] unsupported = path.toString()
                .codePoints()
                .filter(Character::isSupplementaryCodePoint)
                .toArray();
        if (unsupported.length > 0) {
            throw new StorageException(
                    StorageException.Reason.UNAVAILABLE,
                    "cannot use " + path + ": RocksDB cannot open a path with an emoji or any other character above"
                            + " U+FFFF, such as " + Character.toString(unsupported[0])
                            + "; rename it, or give a symbolic link or a relative path without that character");
        }
    }
}
