package dev.teem.server.tools.bench;

import java.util.Locale;

/** Formats values into a workload's YAML content. */
final class YamlTemplate {
    private YamlTemplate() {}

    /** Formats numbers with ASCII digits, whatever the machine's locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not on the class path.
    static String format(String template, Object... values) {
        return String.format(Locale.ROOT, template, values);
    }
}
