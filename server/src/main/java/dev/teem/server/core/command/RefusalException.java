package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/** Thrown by a command or a player action to refuse it. It must be thrown before anything has been changed. */
@SuppressWarnings("serial")
public final class RefusalException extends Exception {
    private final transient Refusal refusal;

    public RefusalException(Refusal refusal) {
        super(refusal.message(), null, false, false);
        this.refusal = refusal;
    }

    /** Creates a refusal for a request that breaks a rule of the world. */
    public RefusalException(String message) {
        this(Refusal.refused(message));
    }

    public static RefusalException notFound(String message) {
        return new RefusalException(Refusal.notFound(message));
    }

    public static void throwIfPresent(@Nullable Refusal refusal) throws RefusalException {
        if (refusal != null) {
            throw new RefusalException(refusal);
        }
    }

    Refusal refusal() {
        return refusal;
    }
}
