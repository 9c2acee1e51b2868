package dev.teem.server.core.base;

/** Stops the server before a state that should be impossible reaches the disk or a client. */
public final class Invariant {
    private Invariant() {}

    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("Broken invariant: " + otherwise);
        }
    }
}
