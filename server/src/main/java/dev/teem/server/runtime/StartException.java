package dev.teem.server.runtime;

/** A server could not start, for a reason that an operator can put right. The message is one line. */
public final class StartException extends Exception {
    private static final long serialVersionUID = 1;

    StartException(Exception cause) {
        super(cause.getMessage(), cause);
    }
}
