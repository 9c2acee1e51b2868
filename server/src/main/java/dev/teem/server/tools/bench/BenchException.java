package dev.teem.server.tools.bench;

/** Thrown when a benchmark run cannot be completed. The message is one line. */
public final class BenchException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BenchException(String message) {
        super(message);
    }

    BenchException(String what, Throwable cause) {
        super(what + ": " + (cause.getMessage() == null ? cause : cause.getMessage()), cause);
    }
}
