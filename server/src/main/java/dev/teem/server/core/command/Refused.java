package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import org.jspecify.annotations.Nullable;

/** Carries a refusal out of a command, which has changed nothing by then. */
@SuppressWarnings("serial")
public final class Refused extends Exception {
    private final transient Refusal refusal;

    Refused(Refusal refusal) {
        super(refusal.message(), null, false, false);
        this.refusal = refusal;
    }

    /** Against a rule of the world. */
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
