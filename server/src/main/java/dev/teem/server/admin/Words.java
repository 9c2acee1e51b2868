package dev.teem.server.admin;

import dev.teem.content.format.Spelling;
import java.util.Collection;
import java.util.Locale;

/** How constants and unknown names are put to an operator. */
final class Words {
    private Words() {}

    /** The spelling of a constant in labels and answers. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A sentence that says a name is unknown, and offers the nearest known one. */
    static String unknown(String noun, String name, Collection<String> known) {
        String said = Spelling.unknown(noun, name, known);
        return Character.toUpperCase(said.charAt(0)) + said.substring(1) + (said.endsWith("?") ? "" : ".");
    }
}
