package dev.teem.server.admin;

import java.util.Locale;

/** Formats enum constants for metric labels and console output. */
final class EnumLabels {
    private EnumLabels() {}

    /** Returns the constant's name in lower case. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
