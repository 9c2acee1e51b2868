package dev.teem.content.format;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Leaves a value that cannot be read. Its fault has been recorded by then. */
public final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Abandoned() {
        super(null, null, false, false);
    }

    /** The result of a step, or null if it was abandoned. */
    public static <T> @Nullable T orNull(Supplier<T> step) {
        try {
            return step.get();
        } catch (Abandoned e) {
            return null;
        }
    }
}
