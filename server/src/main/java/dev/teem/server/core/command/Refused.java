package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/** Thrown by a command or a player action to refuse it. It must be thrown before anything has been changed. */
@SuppressWarnings("serial")
public final class Refused extends Exception {
    private final transient Refusal refusal;

    Refused(Refusal refusal) {
        super(refusal.message(), null, false, false);
        this.refusal = refusal;
    }

    /** Creates a refusal for a request that breaks a rule of the world. */
    Refused(String message) {
        this(Refusal.refused(message));
    }

    static Refused notFound(String message) {
        return new Refused(Refusal.notFound(message));
    }

    static void ifAny(@Nullable Refusal refusal) throws Refused {
        if (refusal != null) {
            throw new Refused(refusal);
        }
    }

    Refusal refusal() {
        return refusal;
    }
}
