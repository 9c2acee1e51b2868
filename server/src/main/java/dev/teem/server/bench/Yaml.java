package dev.teem.server.bench;

import java.util.Locale;

/** Puts numbers into the text of a workload's content. */
final class Yaml {
    private Yaml() {}

    /** In ASCII digits, whatever the machine's locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
    static String fill(String form, Object... values) {
        return String.format(Locale.ROOT, form, values);
    }
}
