package dev.teem.server.admin;

import java.util.Locale;

/** How constants are put to an operator. */
final class Words {
    private Words() {}

    /** The spelling of a constant in labels and answers. */
    static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
