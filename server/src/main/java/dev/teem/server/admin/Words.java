package dev.teem.server.admin;

import java.util.Locale;

/** Formats enum constants for metric labels and console output. */
final class Words {
    private Words() {}

    /** Returns the constant's name in lower case. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
