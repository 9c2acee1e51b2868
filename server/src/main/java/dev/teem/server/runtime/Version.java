package dev.teem.server.runtime;

import java.util.Objects;

/**
 * Reports the server's release version. It is separate from {@link Server}, so that asking for the version does not
 * initialize logging.
 */
public final class Version {
    private Version() {}

    /** The version in the jar's manifest. */
    public static String text() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
