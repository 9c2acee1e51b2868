package dev.teem.server.runtime;

import java.util.Objects;

/** Which release this is. It stands apart from {@link Server}, so that asking for it does not start the log. */
public final class Version {
    private Version() {}

    /** The version in the jar's manifest. */
    public static String text() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
