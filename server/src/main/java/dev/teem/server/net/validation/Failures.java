package dev.teem.server.net.validation;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Failure.Code;
import dev.teem.server.auth.Role;
import java.time.Duration;
import java.util.Locale;

/**
 * Builds the Failure messages with which the network layer refuses a request or a connection. No message repeats what
 * the client sent, so each is short and safe to log.
 */
public final class Failures {
    private Failures() {}

    public static Failure of(Code code, String message) {
        return Failure.newBuilder().setCode(code).setMessage(message).build();
    }

    public static Failure limit(String message) {
        return of(Code.CODE_LIMIT, message);
    }

    public static Failure malformed(String message) {
        return of(Code.CODE_MALFORMED, message);
    }

    public static Failure missing(String part) {
        return malformed(part + " is required");
    }

    public static Failure forbidden(Role role, String reason) {
        return of(Code.CODE_FORBIDDEN, "the role " + role.label() + " " + reason);
    }

    /** Returns whether a failure is reported even for a request without an id, which otherwise gets no reply. */
    public static boolean isAlwaysReported(Code code) {
        return code == Code.CODE_LIMIT;
    }

    /** Formats a number with commas between the thousands. */
    public static String formatCount(int count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    public static String formatSize(long bytes) {
        if (bytes % (1 << 20) == 0) {
            return (bytes >> 20) + " MiB";
        }
        return bytes % 1024 == 0 ? (bytes >> 10) + " KiB" : bytes + " bytes";
    }

    public static String formatDuration(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toSeconds() + " s" : time.toMillis() + " ms";
    }
}
