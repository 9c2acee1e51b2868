package dev.teem.content.format;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Thrown to skip a content value that cannot be read, so that reading goes on with the next value. The error has
 * already been recorded, so the exception has no message and no stack trace.
 */
public final class SkipValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SkipValueException() {
        super(null, null, false, false);
    }

    /** Runs a step and returns its result, or null if the step threw this exception. */
    public static <T> @Nullable T orNull(Supplier<T> step) {
        try {
            return step.get();
        } catch (SkipValueException e) {
            return null;
        }
    }
}
