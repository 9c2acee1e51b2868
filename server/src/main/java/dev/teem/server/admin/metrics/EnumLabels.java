package dev.teem.server.admin.metrics;

import java.util.Locale;

/** Formats enum constants for metric labels and console output. */
public final class EnumLabels {
    private EnumLabels() {}

    /** Returns the constant's name in lower case. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
