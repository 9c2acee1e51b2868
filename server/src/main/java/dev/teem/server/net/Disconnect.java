package dev.teem.server.net;

import dev.teem.protocol.v1.Failure;
import java.util.Locale;

/** Why a connection ended. */
public enum Disconnect {
    /** The client hung up, or its network did. */
    LEFT,
    MALFORMED,
    UNSUPPORTED,
    UNAUTHENTICATED,
    OVERSIZED,
    FLOODING,
    SILENT,
    /** It did not read what it was sent. */
    SLOW,
    /** The server had no room for it. */
    FULL,
    REPLACED,
    /** An operator or a rule of the world turned it away. */
    REFUSED,
    /** The server was stopping or could not save. */
    UNAVAILABLE,
    /** A fault of the server's own. */
    ERROR;

    /** The value of the metric's label. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The reason behind a Goodbye that comes from the tick's side. */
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
