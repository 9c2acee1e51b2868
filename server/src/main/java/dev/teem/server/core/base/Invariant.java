package dev.teem.server.core.base;

/**
 * Assertions that are always on. A failure stops the server before an impossible state reaches the disk or a client.
 */
public final class Invariant {
    private Invariant() {}

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("Broken invariant: " + otherwise);
        }
    }
}
