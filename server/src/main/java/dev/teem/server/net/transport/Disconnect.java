package dev.teem.server.net.transport;

import dev.teem.protocol.v1.Failure;
import java.util.Locale;

/** Why a connection ended. */
public enum Disconnect {
    /** The client closed the connection, or the network dropped it. */
    LEFT,
    MALFORMED,
    UNSUPPORTED,
    UNAUTHENTICATED,
    OVERSIZED,
    FLOODING,
    SILENT,
    /** The client did not read its output fast enough. */
    SLOW,
    /** The server had no room for the client. */
    FULL,
    REPLACED,
    /** An operator or a rule of the world refused the client. */
    REFUSED,
    /** The server was stopping or could not save. */
    UNAVAILABLE,
    /** A bug in the server. */
    ERROR;

    /** The value of the metric's label. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Returns the reason that corresponds to a Goodbye sent by the tick thread. */
    public static Disconnect of(Failure failure) {
        return switch (failure.getCode()) {
            case CODE_REPLACED -> REPLACED;
            case CODE_LIMIT -> SLOW;
            case CODE_TIMEOUT -> SILENT;
            case CODE_UNIVERSE_FULL -> FULL;
            case CODE_UNAVAILABLE -> UNAVAILABLE;
            default -> REFUSED;
        };
    }
}
