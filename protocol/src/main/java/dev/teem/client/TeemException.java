package dev.teem.client;

import dev.teem.protocol.v1.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Says why a request failed or a connection ended. The failure comes either from the server or from the client itself:
 * {@code CODE_UNAVAILABLE} for a missing connection, {@code CODE_TIMEOUT} for a silent server and
 * {@code CODE_MALFORMED} for a server that broke the protocol. A request that was cut off by a lost connection may or
 * may not have run.
 */
public final class TeemException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Failure failure;

    TeemException(Failure failure) {
        this(failure, null);
    }

    TeemException(Failure.Code code, String message, @Nullable Throwable cause) {
        this(Failure.newBuilder().setCode(code).setMessage(message).build(), cause);
    }

    private TeemException(Failure failure, @Nullable Throwable cause) {
        super(failure.getCode() + ": " + failure.getMessage(), cause);
        this.failure = failure;
    }

    static TeemException unavailable(String message) {
        return new TeemException(Failure.Code.CODE_UNAVAILABLE, message, null);
    }

    /** The code, and a message for people. */
    public Failure failure() {
        return failure;
    }

    /** The kind of failure. */
    public Failure.Code code() {
        return failure.getCode();
    }
}
